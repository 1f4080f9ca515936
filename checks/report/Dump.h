// Shows a stage of the analysis to a developer.

#ifndef OPENCL_TIDY_CHECKS_REPORT_DUMP_H
#define OPENCL_TIDY_CHECKS_REPORT_DUMP_H

#include "checks/report/Judgement.h"

namespace ocltidy::report {

/// Empty unless \p Job asks for one.
std::string dump(const Request &Job, Judgement &Judged);

} // namespace ocltidy::report

#endif
