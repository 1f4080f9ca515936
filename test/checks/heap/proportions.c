// RUN: %check %s
// A buffer's size follows from the counts beside it, if every writer keeps it so.

#include "../Inputs/common.h"

#define WRITE(buffer, size) TRY(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, size, host, 0, NULL, NULL))

struct Grid { cl_mem cells; size_t rows, columns; };

void gridInit(struct Grid *g) {
  g->rows = 8;
  g->columns = 16;
  g->cells = newBuffer(g->rows * g->columns * sizeof(float));
}

void gridResize(struct Grid *g, size_t rows, size_t columns) {
  clReleaseMemObject(g->cells);
  g->cells = newBuffer(rows * columns * sizeof(float));
  g->rows = rows;
  g->columns = columns;
}

void gridUpload(struct Grid *g, const float *host) {
  WRITE(g->cells, g->rows * g->columns * sizeof(float));
  WRITE(g->cells, (g->rows * g->columns + 1) * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 'sizeof(float) + g->rows * g->columns * sizeof(float)' bytes, but 'g->cells' has only 'g->rows * g->columns * sizeof(float)' bytes [opencl-buffer-size-mismatch]
}

// The size follows the capacity, and not the count.
struct List { cl_mem items; size_t count, capacity; };

void listInit(struct List *l, size_t count) {
  l->count = l->capacity = count;
  l->items = newBuffer(count * sizeof(int));
}

void listResize(struct List *l, size_t count) {
  if (count > l->capacity) {
    clReleaseMemObject(l->items);
    l->capacity = count;
    l->items = newBuffer(count * sizeof(int));
  }
  l->count = count;
}

void listAppend(struct List *l, const int *host) {
  if (l->count < l->capacity)
    WRITE(l->items, (l->count + 1) * sizeof(int));
}

void listOverfill(struct List *l, const int *host) {
  WRITE(l->items, (l->capacity + 1) * sizeof(int));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 'sizeof(int) + l->capacity * sizeof(int)' bytes, but 'l->items' has only 'l->capacity * sizeof(int)' bytes [opencl-buffer-size-mismatch]
}

// The old buffer has the old count.
struct Series { cl_mem samples; size_t count; };

void seriesInit(struct Series *s, size_t count) {
  s->count = count;
  s->samples = newBuffer(count * sizeof(float));
}

void seriesDropLast(struct Series *s, float *host) {
  s->count = s->count - 1;
  TRY(clEnqueueReadBuffer(queue, s->samples, CL_TRUE, 0, (s->count + 1) * sizeof(float), host, 0, NULL, NULL));
  clReleaseMemObject(s->samples);
  s->samples = newBuffer(s->count * sizeof(float));
}

// A count that changes by itself says nothing of the buffer.
struct Stack { cl_mem slots; size_t depth; };

void stackInit(struct Stack *s, size_t depth) {
  s->depth = depth;
  s->slots = newBuffer(depth * sizeof(int));
}

void stackRemake(struct Stack *s, size_t depth) {
  clReleaseMemObject(s->slots);
  s->depth = depth;
  s->slots = newBuffer(s->depth * sizeof(int));
}

void stackPop(struct Stack *s) { --s->depth; }

void stackRestore(struct Stack *s, const int *host) { WRITE(s->slots, (s->depth + 1) * sizeof(int)); }
