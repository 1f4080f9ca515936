// Draws a piece of memory, and the bytes of it that a call or a kernel touches.

#ifndef OPENCL_TIDY_DRIVER_REPORT_HTML_DRAWING_H
#define OPENCL_TIDY_DRIVER_REPORT_HTML_DRAWING_H

#include "checks/report/Report.h"
#include "llvm/Support/raw_ostream.h"

namespace ocltidy::driver {

/// Writes a figure, or nothing if there is nothing to draw.
void drawFootprint(const Footprint &Bytes, llvm::raw_ostream &OS);

} // namespace ocltidy::driver

#endif
