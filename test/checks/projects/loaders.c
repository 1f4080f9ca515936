// RUN: %check %s
// Calls through pointers, tables and other names, with no OpenCL header.

#include <dlfcn.h>
#include <stddef.h>

typedef void *cl_mem, *cl_context, *cl_command_queue, *cl_event;
typedef int (*Reader)(cl_command_queue, cl_mem, unsigned, size_t, size_t, void *, unsigned, const cl_event *, cl_event *);

struct Table {
  Reader clEnqueueReadBuffer;
  Reader my_enqueue_read_buffer_ptr;
  Reader fetch;
  Reader other;
  int (*clEnqueueWriteBuffer)(const char *text, size_t length, void *data);
};

void load(struct Table *table, void *library) {
  table->fetch = (Reader)dlsym(library, "clEnqueueReadBuffer");
  table->other = (Reader)dlsym(library, "somethingElse");
}

#define CALL(table, name, ...) (table)->name(__VA_ARGS__)

int throughMacro(struct Table *table, cl_command_queue queue, cl_mem buffer) {
  float row[3];
  return CALL(table, clEnqueueReadBuffer, queue, buffer, 1, 0, 4 * sizeof(float), row, 0, 0, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 16 bytes, but 'row' has only 12 bytes [opencl-buffer-size-mismatch]
}

int throughDisguisedName(struct Table *table, cl_command_queue queue, cl_mem buffer) {
  float row[3];
  return (*table->my_enqueue_read_buffer_ptr)(queue, buffer, 1, 0, 4 * sizeof(float), row, 0, 0, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 16 bytes, but 'row' has only 12 bytes [opencl-buffer-size-mismatch]
}

int throughLoadedSymbol(struct Table *table, cl_command_queue queue, cl_mem buffer) {
  float row[3];
  return table->fetch(queue, buffer, 1, 0, 4 * sizeof(float), row, 0, 0, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 16 bytes, but 'row' has only 12 bytes [opencl-buffer-size-mismatch]
}

int app_clEnqueueReadBuffer(cl_command_queue, cl_mem, unsigned, size_t, size_t, void *, unsigned, const cl_event *, cl_event *);

int throughPrefix(cl_command_queue queue, cl_mem buffer) {
  float row[3];
  return app_clEnqueueReadBuffer(queue, buffer, 1, 0, 4 * sizeof(float), row, 0, 0, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 16 bytes, but 'row' has only 12 bytes [opencl-buffer-size-mismatch]
}

int signatureAloneIsNotEnough(struct Table *table, cl_command_queue queue, cl_mem buffer) {
  float row[3];
  return table->other(queue, buffer, 1, 0, 4 * sizeof(float), row, 0, 0, 0);
}

void nameAloneIsNotEnough(struct Table *table) {
  float row[3];
  table->clEnqueueWriteBuffer("row", 4 * sizeof(float), row);
}
