// Feeds any bytes to the reader of baselines, which must accept or explain.

#include "driver/run/Baseline.h"
#include <cassert>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  auto Entries = ocltidy::driver::parseBaseline({Data, Size});
  if (!Entries)
    assert(!toString(Entries.takeError()).empty());
  return 0;
}
