// The one way by which text gets into a page.

#ifndef OPENCL_TIDY_DRIVER_REPORT_HTML_MARKUP_H
#define OPENCL_TIDY_DRIVER_REPORT_HTML_MARKUP_H

#include "driver/support/Messages.h"
#include "llvm/ADT/StringExtras.h"

namespace ocltidy::driver {

/// \p Text as it must be written between tags or in a quoted attribute.
inline std::string escapeHtml(llvm::StringRef Text) {
  std::string Escaped;
  llvm::raw_string_ostream OS(Escaped);
  llvm::printHTMLEscaped(printable(Text), OS);
  return Escaped;
}

} // namespace ocltidy::driver

#endif
