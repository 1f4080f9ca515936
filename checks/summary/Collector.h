// Reads the effects of one function or statement off its text. It ignores the
// order of things: a variable may hold whatever is assigned to it anywhere.

#ifndef OPENCL_TIDY_CHECKS_SUMMARY_COLLECTOR_H
#define OPENCL_TIDY_CHECKS_SUMMARY_COLLECTOR_H

#include "checks/summary/Summaries.h"

namespace ocltidy::summary {

Effects collectFunction(Summaries &Known,
                        const program::FunctionInfo &Function);
Effects collectStatement(Summaries &Known, const program::FunctionInfo &In,
                         const ir::Node &Statement);

} // namespace ocltidy::summary

#endif
