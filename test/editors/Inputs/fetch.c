#include "download.h"
#include <stdlib.h>

cl_int fetch(cl_command_queue queue, cl_mem from, size_t count, float **result) {
  *result = malloc(count * sizeof(float));
  return download(queue, from, count, *result);
}
