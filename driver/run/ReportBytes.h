// The binary form of a report, which workers hand back and the cache keeps.

#ifndef OPENCL_TIDY_DRIVER_RUN_REPORTBYTES_H
#define OPENCL_TIDY_DRIVER_RUN_REPORTBYTES_H

#include "checks/report/Report.h"
#include "llvm/Support/Error.h"

namespace ocltidy::driver {

std::string encodeReport(const Report &R);
llvm::Expected<Report> decodeReport(llvm::StringRef Bytes);

} // namespace ocltidy::driver

#endif
