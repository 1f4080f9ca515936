// Grows glibc's heap in one step, and marks the new part for huge pages.

#include "driver/parse/HugePages.h"
#include <cstdint>
#include <cstdlib>

#if defined(__GLIBC__) && defined(__linux__)
#include <malloc.h>
#include <sys/mman.h>

void ocltidy::driver::preferHugePages() {
  // Address space only: a page is not backed until it is touched.
  constexpr size_t Room = size_t{512} << 20, HugePage = size_t{2} << 20;
  mallopt(M_TRIM_THRESHOLD, -1);
  mallopt(M_MMAP_MAX, 0);
  void *Block = std::malloc(Room);
  if (!Block)
    return;
  const size_t Skip = -reinterpret_cast<uintptr_t>(Block) % HugePage;
  madvise(static_cast<char *>(Block) + Skip, Room - HugePage, MADV_HUGEPAGE);
  std::free(Block);
}
#else
void ocltidy::driver::preferHugePages() {}
#endif
