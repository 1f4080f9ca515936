// Text as editors save it: byte-order marks, line ends and encodings.

#ifndef OPENCL_TIDY_DRIVER_SUPPORT_TEXTFILE_H
#define OPENCL_TIDY_DRIVER_SUPPORT_TEXTFILE_H

#include "suppress/Anchor.h"
#include "llvm/Support/Error.h"

namespace ocltidy::driver {

/// The file's bytes. UTF-16 is an error, whose message does not name the file.
llvm::Expected<std::string> readTextFile(llvm::StringRef Path);

/// Fails on UTF-16, which would otherwise read as a puzzling syntax error.
llvm::Error checkEncoding(llvm::StringRef Bytes);

llvm::StringRef withoutByteOrderMark(llvm::StringRef Text);

/// \p Text with each bare "\n" replaced by \p LineEnd, if that is "\r\n".
std::string withLineEnds(llvm::StringRef Text, llvm::StringRef LineEnd);

using suppress::lineStart;

/// The name or number that starts at \p Offset; may be empty.
llvm::StringRef wordAt(llvm::StringRef Text, size_t Offset);

/// The column of \p Offset as editors and web pages count it, from 1. A byte
/// that is not UTF-8 is one character.
size_t utf16Column(llvm::StringRef Text, size_t Offset);

/// \p Text with U+FFFD for what is not UTF-8, as JSON needs it.
std::string unicode(llvm::StringRef Text);

} // namespace ocltidy::driver

#endif
