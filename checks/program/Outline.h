// What the linker needs to know of a module: its definitions, and what each
// refers to. It is small enough to be held for every file of a project.

#ifndef OPENCL_TIDY_CHECKS_PROGRAM_OUTLINE_H
#define OPENCL_TIDY_CHECKS_PROGRAM_OUTLINE_H

#include "checks/program/KernelTexts.h"
#include "checks/program/Omissions.h"
#include "llvm/Support/Error.h"

namespace ocltidy::program {

/// One definition's use of a function or a global.
struct Reference {
  enum class Kind : uint8_t {
    Call,
    VirtualCall,
    /// Key is empty, and Name is that of the pointer.
    IndirectCall,
    /// It uses a global, or takes a function's address.
    Mention,
    Last = Mention,
  };
  /// When a call is an OpenCL call.
  enum class Api : uint8_t { Never, IfUndefined, Always, Last = Always };
  /// The caller's parameter From is the callee's argument To.
  struct Forward {
    uint8_t From = 0, To = 0;
    bool operator==(const Forward &) const = default;
  };

  Kind Is = Kind::Call;
  Api IsOpenCL = Api::Never;
  llvm::StringRef Key, Name;
  std::vector<Forward> Forwards;
};

/// A field or a global that a definition mentions.
struct Mention {
  PlaceUse Use;
  /// It may hold buffers, kernels or programs, or their numbers, whose creation
  /// is worth finding.
  bool HoldsHandles = false;
};

/// A function or a global.
struct Definition {
  llvm::StringRef Key;
  /// In nodes.
  unsigned Size = 0;
  /// Equal for copies that mean the same.
  uint64_t Meaning = 0;
  /// Equal for all that is compiled from one text.
  uint64_t Origin = 0;
  bool IsGlobal = false;
  bool Internal = false, Inline = false, Weak = false;
  /// Its parameters or its result lead to a handle.
  bool PassesHandles = false;
  std::vector<llvm::StringRef> Overrides;
  std::vector<Reference> References;
  std::vector<Mention> Mentions;

  bool isMain() const { return Key == "main"; }
};

struct Outline {
  /// In the order of ir::Selection.
  std::vector<Definition> Definitions;
  std::vector<LoadedSymbol> Loaded;
  /// The files that its functions are written in.
  std::vector<llvm::StringRef> Files;
  std::vector<KernelText> KernelTexts;
};

/// Its text points into \p Module.
Outline outline(const ir::Module &Module);

std::string serialize(const Outline &Module);
llvm::Expected<Outline> deserializeOutline(llvm::StringRef Bytes,
                                           llvm::UniqueStringSaver &Strings);
/// For a cache's key.
std::string serialize(const Omissions &LeftOut);

} // namespace ocltidy::program

#endif
