// What the evaluator knows about one value, and about the objects in memory.

#ifndef OPENCL_TIDY_CHECKS_EVAL_VALUE_H
#define OPENCL_TIDY_CHECKS_EVAL_VALUE_H

#include "checks/program/Program.h"
#include "checks/symbolic/Quantity.h"

namespace ocltidy::eval {

using program::FunctionInfo;
using program::GlobalInfo;
using symbolic::Condition;
using symbolic::Provenance;
using symbolic::Quantity;

struct Choice;
struct Contents;
struct Object;

/// One call in progress. Outlives the call, so that findings can cite it.
struct Frame {
  /// Null for the initialiser of a global.
  const FunctionInfo *Function = nullptr;
  const ir::Module *Home = nullptr;
  const Frame *Caller = nullptr;
  /// In the caller.
  const ir::Node *Call = nullptr;
  unsigned Depth = 0;
  /// Some caller up the stack is inside a loop.
  bool Repeated = false;

  bool isWithin(const Frame *Outer) const {
    return this == Outer || (Caller && Caller->isWithin(Outer));
  }
};

/// An expression, in one call of its function.
struct Site {
  const ir::Node *At = nullptr;
  const Frame *In = nullptr;
  /// Where the expression got its value, if it only passes one on.
  const Site *From = nullptr;
};

/// A run of a string's characters.
struct Piece {
  enum PieceKind : uint8_t { Literal, File, Number, Unknown };
  PieceKind Kind = Unknown;
  /// The characters, or the name of the file that holds them.
  llvm::StringRef Text;
  /// The String node of a literal.
  const ir::Node *Origin = nullptr;

  bool operator==(const Piece &Other) const {
    return Kind == Other.Kind && Text == Other.Text;
  }
};

struct Text {
  llvm::ArrayRef<Piece> Pieces;
};

struct Value {
  enum ValueKind : uint8_t {
    Unknown,
    Uninitialized,
    Integer, ///< Q. A null pointer or handle is the integer 0.
    Real,
    Pointer, ///< To Q bytes into Target.
    Handle,  ///< Target.
    String,  ///< What a buffer of characters holds from its start.
    Either,
    Function,
    Token, ///< Means something to the environment alone.
  };

  ValueKind Kind = Unknown;
  /// Pointer: its offset was computed with a variable index.
  bool Indexed = false;
  Quantity Q;
  union {
    const void *Payload = nullptr;
    Object *Target;
    const Text *Characters;
    const Choice *Arms;
    const ir::Callee *Callee;
    double Number;
  };
  /// Pointer: the type of the data, which casts to `void *` do not erase.
  const ir::Type *Element = nullptr;
  /// Pointer: the innermost member that it points into, and where that starts.
  const ir::Field *Member = nullptr;
  Quantity MemberOffset;
  /// Pointer: the member whose record Member belongs to, if that is one.
  const ir::Field *Outer = nullptr;
  /// The argument or assignment that last passed it on unchanged.
  const Site *From = nullptr;
  /// Integer: a sizeof that went into it.
  const Site *SizeOf = nullptr;
  /// In a smart pointer: the control block, with its count and its deleter.
  Object *Owner = nullptr;

  static Value integer(Quantity Q) { return {.Kind = Integer, .Q = Q}; }
  static Value of(ValueKind Kind, const void *Payload) {
    return {.Kind = Kind, .Payload = Payload};
  }
  static Value real(double Number) { return {.Kind = Real, .Number = Number}; }

  bool is(ValueKind K) const { return Kind == K; }
  bool isNull() const { return is(Integer) && Q.is(0); }
  bool isInUnion() const { return Member && Member->Overlaid; }
  /// The object of a pointer or handle, else null.
  Object *object() const {
    return is(Pointer) || is(Handle) ? Target : nullptr;
  }
  /// Null unless it is an integer.
  Quantity quantity() const { return is(Integer) ? Q : Quantity(); }
  bool sameAs(const Value &Other) const;
};

struct Choice {
  Condition If;
  Value Then, Else;
  unsigned Leaves = 2;
};

/// Calls \p Visit for each value that \p V may be.
template <typename Visitor> void forEachLeaf(const Value &V, Visitor &&Visit) {
  if (!V.is(Value::Either)) {
    Visit(V);
    return;
  }
  forEachLeaf(V.Arms->Then, Visit);
  forEachLeaf(V.Arms->Else, Visit);
}

/// The characters of \p Characters, if all are known.
std::optional<std::string> literalText(const Text *Characters);
std::optional<std::string> literalText(const Value &Characters);

/// What memory holds where nothing was stored.
struct Filler {
  enum FillerKind : uint8_t { Uninitialized, Zero, Input, Forgotten };
  FillerKind Kind = Uninitialized;
  /// Reads of one offset of one filler agree, even from a copy of it.
  unsigned Id = 0;
  int64_t Bias = 0;
  Provenance From = Provenance::World;
};

struct Object {
  enum ObjectKind : uint8_t {
    Variable,
    Temporary,
    Global,
    Literal,
    Heap,
    /// The elements of a container or string.
    Storage,
    /// Whatever an unknown pointer or handle refers to.
    Foreign,
    /// An OpenCL object that the program created.
    Handle,
    /// In a kernel, what a pointer parameter points to.
    Device,
  };

  ObjectKind Kind = Variable;
  ir::HandleKind HandleKind = ir::HandleKind::None;
  /// Handle: more than plain variables hold it, so their end is not its end.
  bool Stored = false;
  /// The environment wants to hear of accesses to it and of its end.
  bool Watched = false;
  /// Another evaluation made it, and so it is older than all of this one's.
  bool Recalled = false;
  /// A library has copied objects to or from it, by constructors that were not
  /// followed. What their destructors do is then not known.
  bool Duplicated = false;
  unsigned Id = 0;
  /// The evaluation that made it: a host's, or one of a kernel that it
  /// launches.
  unsigned Run = 0;
  llvm::StringRef Name;
  /// Of a variable; of the elements of Storage.
  const ir::Type *Ty = nullptr;
  /// Its size; null if unknown, and for Storage, whose length can change.
  Quantity Bytes;
  ir::Location Declared;
  const Frame *MadeIn = nullptr;
  Filler Default;
  /// What it holds in a state that has not touched it.
  const Contents *Initial = nullptr;
  /// What other evaluations may take it to hold.
  const Contents *Snapshot = nullptr;
  const GlobalInfo *AsGlobal = nullptr;
  /// For an object that may be null: 1 if it is not.
  Quantity Exists;

  bool predates(unsigned FirstObject) const {
    return Id < FirstObject || Kind == Global || Recalled;
  }
};

/// Notes that more than plain variables hold the handles in \p V.
void markStored(const Value &V);

} // namespace ocltidy::eval

#endif
