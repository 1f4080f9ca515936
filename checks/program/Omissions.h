// What the rest of a project does to the part of it that is loaded. Leaving
// code out must not make the part look closed.

#ifndef OPENCL_TIDY_CHECKS_PROGRAM_OMISSIONS_H
#define OPENCL_TIDY_CHECKS_PROGRAM_OMISSIONS_H

#include "checks/program/Recogniser.h"
#include <vector>

namespace ocltidy::program {

/// How some code uses one field or global.
struct PlaceUse {
  llvm::StringRef Key;
  /// Of something other than zero: none, one, or two for any more.
  uint8_t Stores = 0;
  /// Its address goes where it could be written.
  bool Exposed = false;
  /// That is a call other than OpenCL's.
  bool Lent = false;
  /// It may be changed in any way, if only to zero.
  bool Written = false;
  /// It holds a handle that may be tested.
  bool Tested = false;

  void join(const PlaceUse &Other) {
    Stores = std::min(Stores + Other.Stores, 2);
    Exposed |= Other.Exposed;
    Lent |= Other.Lent;
    Written |= Other.Written;
    Tested |= Other.Tested;
  }
};

/// How code that is left out relates to one function.
struct FunctionUse {
  llvm::StringRef Key;
  /// Its own body is left out.
  bool Defined = false;
  bool UsesOpenCL = false;
  bool Called = false;
  bool AddressTaken = false;
  bool Overridden = false;
  /// Its text is also compiled to other code.
  bool Copied = false;
  /// It would be followed, had the slice room for it.
  bool DidNotFit = false;
};

struct Omissions {
  /// The rest of the program is known. If not, one file stands alone.
  bool AreAll = false;
  std::vector<PlaceUse> Places;
  std::vector<FunctionUse> Functions;
  std::vector<LoadedSymbol> Loaded;
};

} // namespace ocltidy::program

#endif
