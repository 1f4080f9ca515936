// Makes the heap cheaper for a process that fills it once and then exits.

#ifndef OPENCL_TIDY_DRIVER_PARSE_HUGEPAGES_H
#define OPENCL_TIDY_DRIVER_PARSE_HUGEPAGES_H

namespace ocltidy::driver {

/// Asks for huge pages under what malloc hands out next, which spares a parse
/// most of its page faults. Does nothing where the system has no such thing.
void preferHugePages();

} // namespace ocltidy::driver

#endif
