// What the driver says about the run itself, on standard error.

#ifndef OPENCL_TIDY_DRIVER_SUPPORT_MESSAGES_H
#define OPENCL_TIDY_DRIVER_SUPPORT_MESSAGES_H

#include "llvm/ADT/Twine.h"
#include <string>

namespace ocltidy::driver {

/// Something that could not be done, which makes the exit code 2.
struct Failure {
  /// The source file that went unanalysed, if there is one.
  std::string File;
  std::string Message;
  /// Whole lines, such as the compiler's own diagnostics.
  std::string Details;
};

/// While it lives, warnings and notes are not printed.
class Silence {
public:
  Silence();
  Silence(const Silence &) = delete;
  Silence &operator=(const Silence &) = delete;
  ~Silence();
};

/// Turns colour off, even on a terminal, when NO_COLOR is set.
void honourNoColor();

void printError(const Failure &Problem);
void printWarning(const llvm::Twine &Message);
void printNote(const llvm::Twine &Message);

/// \p Text with control characters and bytes that are not UTF-8 spelled out,
/// so that it can neither steer a terminal nor pass for another line.
std::string printable(llvm::StringRef Text);

/// "1 file", "2 files".
std::string counted(size_t Count, llvm::StringRef Noun);

} // namespace ocltidy::driver

#endif
