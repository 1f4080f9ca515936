#include <stddef.h>

size_t offset(void) { return SKIPPED_BYTES; }
