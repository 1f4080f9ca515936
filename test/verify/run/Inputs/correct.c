// What correct programs do, and the sanitizer must neither report nor change.
#define CL_TARGET_OPENCL_VERSION 200
#include "setup.h"
#include <pthread.h>

enum { COUNT = 1024, BYTES = COUNT * sizeof(int) };
static const char *source = "kernel void add(global int *to, global const int *from) { to[get_global_id(0)] += from[0]; }";
static int ones[COUNT] = {1};
static cl_mem held[40];

static cl_int add(cl_command_queue on, cl_mem to, cl_mem from, size_t items, const size_t *group, cl_event *done) {
  cl_kernel kernel = newKernel(source, "add");
  require(clSetKernelArg(kernel, 0, sizeof to, &to));
  require(clSetKernelArg(kernel, 1, sizeof from, &from));
  cl_int code = clEnqueueNDRangeKernel(on, kernel, 1, NULL, &items, group, 0, NULL, done);
  cl_program program;
  require(clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof program, &program, NULL));
  clReleaseProgram(program);
  clReleaseKernel(kernel);
  return code;
}

static void describe(const char *name, cl_mem buffer, cl_mem parent, void *host) {
  cl_mem_flags flags;
  size_t size, offset;
  void *above, *pointer;
  require(clGetMemObjectInfo(buffer, CL_MEM_FLAGS, sizeof flags, &flags, NULL));
  require(clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL));
  require(clGetMemObjectInfo(buffer, CL_MEM_OFFSET, sizeof offset, &offset, NULL));
  require(clGetMemObjectInfo(buffer, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof above, &above, NULL));
  require(clGetMemObjectInfo(buffer, CL_MEM_HOST_PTR, sizeof pointer, &pointer, NULL));
  printf("%s: flags %d, %zu bytes at %zu, %d %d\n", name, (int)flags, size, offset, above == parent, pointer == host);
}

static void *work(void *buffer) {
  cl_command_queue own = clCreateCommandQueue(context, device, 0, NULL);
  require(clEnqueueFillBuffer(own, buffer, ones, sizeof(int), 0, BYTES, 0, NULL, NULL));
  require(clFinish(own));
  clReleaseCommandQueue(own);
  return NULL;
}

int main(void) {
  setUp();
  static int own[COUNT], result[COUNT];
  cl_mem one = newBuffer(CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, BYTES, ones);

  // Probes.
  cl_uint count;
  char text[64];
  clGetDeviceIDs(NULL, CL_DEVICE_TYPE_CUSTOM, 0, NULL, &count);
  clGetDeviceInfo(device, 0x4fff, sizeof text, text, NULL);
  clReleaseMemObject(NULL);
  cl_mem whole = newBuffer(CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, BYTES, own);
  for (size_t group = 48; add(queue, whole, one, COUNT, &group, NULL) != CL_SUCCESS;)
    group -= 16;

  // The program's own memory, and a profiled launch on it.
  cl_mem borrowed = newBuffer(CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, BYTES, own);
  cl_event done;
  cl_command_type type;
  require(add(queue, borrowed, one, COUNT, NULL, &done));
  require(clWaitForEvents(1, &done));
  require(clGetEventInfo(done, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL));
  int *mapped = clEnqueueMapBuffer(queue, borrowed, CL_TRUE, CL_MAP_READ, 0, BYTES, 0, NULL, NULL, NULL);
  printf("own memory: %d %d, a launch: %d\n", mapped == own, own[COUNT - 1], type == CL_COMMAND_NDRANGE_KERNEL);
  require(clEnqueueUnmapMemObject(queue, borrowed, mapped, 0, NULL, NULL));

  cl_mem half = clCreateSubBuffer(whole, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){BYTES / 2, BYTES / 2}, NULL);
  require(add(queue, half, one, COUNT / 2, NULL, NULL));
  require(clEnqueueReadBuffer(queue, whole, CL_TRUE, 0, BYTES, result, 0, NULL, NULL));
  printf("halves: %d %d\n", result[0], result[COUNT - 1]);
  describe("whole", whole, NULL, NULL);
  describe("half", half, whole, NULL);
  describe("borrowed", borrowed, NULL, own);

  // Threads with queues of their own, and objects that are held to the end.
  pthread_t threads[4];
  for (int i = 0; i < 40; i++)
    held[i] = newBuffer(CL_MEM_READ_WRITE, BYTES, NULL);
  for (int i = 0; i < 4; i++)
    pthread_create(&threads[i], NULL, work, held[i]);
  for (int i = 0; i < 4; i++)
    pthread_join(threads[i], NULL);

  // Two queues, ordered by an event.
  cl_command_queue other = clCreateCommandQueue(context, device, 0, NULL);
  require(add(queue, held[0], one, COUNT, NULL, &done));
  require(clFlush(queue));
  require(clEnqueueReadBuffer(other, held[0], CL_TRUE, 0, BYTES, result, 1, &done, NULL));
  printf("ordered: %d\n", result[0]);
}
