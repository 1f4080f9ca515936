// Strings as the analysis sees them: known pieces, files and gaps.

#ifndef OPENCL_TIDY_CHECKS_MODELS_TEXTS_H
#define OPENCL_TIDY_CHECKS_MODELS_TEXTS_H

#include "checks/models/TextStorage.h"

namespace ocltidy::models {

using eval::literalText;

/// Each text is a Value::String, or a choice between such.
class Texts {
public:
  explicit Texts(eval::Evaluator &Eval) : Storage(Eval), Eval(Eval) {}

  eval::Value literal(llvm::StringRef Characters);
  eval::Value unknown();
  /// The first \p Length characters, if \p Whole is a literal.
  eval::Value prefix(eval::Piece Whole, size_t Length);
  /// The characters from \p Begin up to \p End of a text that is all literal.
  eval::Value slice(const eval::Value &Whole, size_t Begin, size_t End);
  /// The contents of the file that \p Name names.
  eval::Value file(const eval::Value &Name);
  eval::Value digits(const eval::Value &Number);
  eval::Value concat(const eval::Value &A, const eval::Value &B);
  /// What printf would make of argument \p Format and those after it.
  eval::Value format(const eval::Invocation &Call, size_t Format);

  /// The text that starts at \p Pointer.
  eval::Value at(const eval::Value &Pointer);
  /// The text of a string, a stream, a `char *` or a character.
  eval::Value of(const eval::Invocation &Call, size_t Index);
  /// Writes \p Text at \p Pointer; past the start of a buffer, that appends.
  void put(const eval::Value &Pointer, const eval::Value &Text);
  /// The same for a read of \p Bytes from a file, which stores no terminator.
  void putRaw(const eval::Value &Pointer, const eval::Value &Text,
              eval::Quantity Bytes, const ir::Node &At);
  /// The value of a new string or stream.
  eval::Value storage(const eval::Value &Text, const ir::Node &At);
  /// Whether two arguments hold the same characters.
  eval::Condition equal(const eval::Invocation &Call, size_t A, size_t B);
  /// A number that is the same for equal strings, in every evaluation.
  static int64_t numberOf(llvm::StringRef Characters);
  /// A number that is the same wherever \p Pointer leads to the same text.
  eval::Quantity identity(const eval::Value &Pointer);

  /// The program searches \p Text in order to change it.
  void edits(const eval::Value &Text);
  /// Null, or a pointer to some place in the text at \p Pointer.
  eval::Value found(const eval::Value &Pointer);
  /// It has done so to what may be a kernel's source.
  bool EditsSource = false;

  /// The program may have changed or cut \p Text in a way that is not followed.
  /// It still serves to bind kernels, but proves nothing about its own syntax.
  void doubt(const eval::Value &Text);
  /// \p Text, of which the program takes \p Count characters.
  eval::Value counted(const eval::Value &Text, const eval::Value &Count);
  bool isExact(const eval::Text *Text) const;
  TextStorage Storage;

private:
  eval::Value make(llvm::ArrayRef<eval::Piece> Pieces);

  eval::Evaluator &Eval;
  /// The buffers in which the program has found a place by searching.
  llvm::DenseSet<const eval::Object *> Searched;
  /// The texts that it has then written over. Whether a search succeeds is not
  /// known, so they are forgotten on all paths.
  llvm::DenseSet<const void *> Patched;
  /// The characters of the pieces that are in doubt.
  llvm::DenseSet<llvm::StringRef> Doubted;
  llvm::DenseMap<const eval::Text *, eval::Value> Identities;
};

} // namespace ocltidy::models

#endif
