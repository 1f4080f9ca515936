// Inside clangd, each check does nothing but leave a marker among the
// diagnostics. So clangd itself decides which checks are on for a file, which
// are suppressed and which are errors, and tells how it compiles the file.

#ifndef OPENCL_TIDY_DRIVER_EDITORS_MARKERS_H
#define OPENCL_TIDY_DRIVER_EDITORS_MARKERS_H

#include "driver/run/EditorQuestion.h"

namespace ocltidy::editors {

/// Puts the markers in the place of the real checks.
void registerMarkers();

/// Nothing unless \p Message is that of a marker.
std::optional<driver::EditorSettings> readMarker(llvm::StringRef Message);

} // namespace ocltidy::editors

#endif
