// RUN: %check %s
// Element indices and counts where the C API wants a byte offset, origin or
// pitch.

#include "../Inputs/common.h"

void offsetInsideAnElement(cl_mem dst) {
  cl_int totals[4] = {0, 31, 31, 31};
  cl_int err;
  cl_mem src = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof totals, totals, &err);
  TRY(err);
  TRY(clEnqueueCopyBuffer(queue, src, dst, 1, 0, 3 * sizeof(cl_int), 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'src_offset' counts bytes, so 1 points inside a 4-byte 'cl_int' [opencl-byte-offset]
  clReleaseMemObject(src);
}

void offsetOfOneElement(cl_mem dst) {
  cl_int totals[4] = {0, 31, 31, 31};
  cl_int err;
  cl_mem src = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof totals, totals, &err);
  TRY(err);
  TRY(clEnqueueCopyBuffer(queue, src, dst, sizeof(cl_int), 0, 3 * sizeof(cl_int), 0, NULL, NULL));
  TRY(clEnqueueCopyBuffer(queue, src, dst, 4, 0, 12, 0, NULL, NULL));
  clReleaseMemObject(src);
}

void destinationOffset(cl_mem src) {
  double samples[16] = {0};
  cl_int err;
  cl_mem dst = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof samples, samples, &err);
  TRY(err);
  TRY(clEnqueueCopyBuffer(queue, src, dst, 0, 3, 2 * sizeof(double), 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'dst_offset' counts bytes, so 3 points inside a 8-byte 'double' [opencl-byte-offset]
  clReleaseMemObject(dst);
}

void subscriptBefore(cl_mem buf, float *levels, size_t slot) {
  levels[slot] = 1.0f;
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, slot, sizeof(float), &levels[slot], 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'offset' counts bytes, but 'slot' counts elements of 'float', which take '4 * slot' bytes [opencl-byte-offset]
  // CHECK-FIXES: CL_TRUE, slot * sizeof({{.*}}), sizeof(float), &levels[slot]
}

// 20 is aligned and in bounds: only the later subscript shows its unit.
int subscriptAfter(cl_mem buf, const float *expected) {
  int slot = 20;
  float got;
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, slot, sizeof got, &got, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'offset' counts bytes, but 'slot' (20) counts elements of 'float', which take 80 bytes [opencl-byte-offset]
  return got == expected[slot];
}

int equalNumberIsAnotherValue(cl_mem buf, const float *expected) {
  int slot = 20;
  size_t header = 20;
  float got;
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, header, sizeof got, &got, 0, NULL, NULL));
  return got == expected[slot];
}

void scaledIndex(cl_mem buf, float *levels, size_t slot) {
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, slot * sizeof *levels, sizeof(float), &levels[slot], 0, NULL, NULL));
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, slot * 4, sizeof(float), &levels[slot], 0, NULL, NULL));
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, slot << 2, sizeof(float), &levels[slot], 0, NULL, NULL));
}

void indexOfBytes(cl_mem buf, const unsigned char *text, size_t at) {
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, at, 1, &text[at], 0, NULL, NULL));
}

void byteArithmetic(cl_mem buf, const float *levels, size_t at) {
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, at, sizeof(float), (const char *)levels + at, 0, NULL, NULL));
}

void pointerDifferenceInBytes(cl_mem buf, const float *levels, size_t slot) {
  const float *one = levels + slot;
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, (const char *)one - (const char *)levels, sizeof *one, one, 0, NULL, NULL));
}

void namesAreNoEvidence(cl_mem buf, size_t elementIndex, float *out) {
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, elementIndex, sizeof(float), out, 0, NULL, NULL));
}

void chunks(cl_mem buf, const short *wave, size_t total) {
  for (size_t done = 0; done + 100 <= total; done += 100) {
    TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, done, 100 * sizeof(short), wave + done, 0, NULL, NULL));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'offset' counts bytes, but 'done' (100) counts elements of 'short', which take 200 bytes [opencl-byte-offset]
  }
}

void chunksInBytes(cl_mem buf, const short *wave, size_t total) {
  for (size_t done = 0; done + 100 <= total; done += 100)
    TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, done * sizeof(short), 100 * sizeof(short), wave + done, 0, NULL, NULL));
}

void rowOfMatrix(cl_mem buf, double *matrix, size_t row, size_t columns) {
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, row * columns, columns * sizeof(double), matrix + row * columns, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'offset' counts bytes, but 'row * columns' counts elements of 'double', which take '8 * row * columns' bytes [opencl-byte-offset]
}

void appendAfterCount(cl_mem buf, const int *head, size_t n, const int *tail, size_t m) {
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, n * sizeof(int), head, 0, NULL, NULL));
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, n, m * sizeof(int), tail, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'offset' counts bytes, but 'n' counts elements of 'int', which take '4 * n' bytes [opencl-byte-offset]
}

void fillFromIndex(cl_mem buf, cl_uint *mirror, size_t first) {
  cl_uint zero = 0;
  mirror[first] = zero;
  TRY(clEnqueueFillBuffer(queue, buf, &zero, sizeof zero, first, sizeof zero, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'offset' counts bytes, but 'first' counts elements of 'cl_uint', which take '4 * first' bytes [opencl-byte-offset]
}

void mapFromIndex(cl_mem buf, float *mirror, size_t first) {
  cl_int err;
  float *view = clEnqueueMapBuffer(queue, buf, CL_TRUE, CL_MAP_READ, first, sizeof(float), 0, NULL, NULL, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'offset' counts bytes, but 'first' counts elements of 'float', which take '4 * first' bytes [opencl-byte-offset]
  TRY(err);
  mirror[first] = *view;
  TRY(clEnqueueUnmapMemObject(queue, buf, view, 0, NULL, NULL));
}

void rectOrigin(cl_mem buf, float *line, size_t x) {
  size_t zero[3] = {0, 0, 0}, region[3] = {sizeof(float), 1, 1};
  size_t origin[3] = {x, 0, 0};
  TRY(clEnqueueReadBufferRect(queue, buf, CL_TRUE, origin, zero, region, 0, 0, 0, 0, &line[x], 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'buffer_origin[0]' counts bytes, but 'x' counts elements of 'float', which take '4 * x' bytes [opencl-byte-offset]
}

// Only the first component of an origin counts bytes; the others count rows and slices.
void rectOriginRows(cl_mem buf, float *column, size_t x, size_t y, size_t width) {
  size_t zero[3] = {0, 0, 0}, region[3] = {sizeof(float), 1, 1};
  size_t origin[3] = {x * sizeof(float), y, 0};
  TRY(clEnqueueReadBufferRect(queue, buf, CL_TRUE, origin, zero, region, width * sizeof(float), 0, 0, 0, &column[y], 0, NULL, NULL));
}

void rectPitch(cl_mem buf, size_t width, size_t height) {
  float *grid = malloc(width * height * sizeof(float));
  size_t zero[3] = {0, 0, 0}, region[3] = {width * sizeof(float), height, 1};
  TRY(clEnqueueReadBufferRect(queue, buf, CL_TRUE, zero, zero, region, 0, 0, width, 0, grid, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'host_row_pitch' counts bytes, but 'width' counts elements of 'float', which take '4 * width' bytes [opencl-byte-offset]
  free(grid);
}

void imagePitch(size_t width, size_t height, const cl_float4 *pixels) {
  cl_mem image = newImage(width, height);
  size_t zero[3] = {0, 0, 0}, region[3] = {width, height, 1};
  TRY(clEnqueueWriteImage(queue, image, CL_TRUE, zero, region, width, 0, pixels, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'input_row_pitch' counts bytes, but 'width' counts pixels, which take '16 * width' bytes [opencl-byte-offset]
  clReleaseMemObject(image);
}

void imagePitchInBytes(size_t width, size_t height, const cl_float4 *pixels) {
  cl_mem image = newImage(width, height);
  size_t zero[3] = {0, 0, 0}, region[3] = {width, height, 1};
  TRY(clEnqueueWriteImage(queue, image, CL_TRUE, zero, region, width * sizeof *pixels, 0, pixels, 0, NULL, NULL));
  TRY(clEnqueueWriteImage(queue, image, CL_TRUE, zero, region, 0, 0, pixels, 0, NULL, NULL));
  clReleaseMemObject(image);
}

cl_mem imageCreationPitch(size_t width, size_t height, float *pixels) {
  cl_image_format format = {CL_R, CL_FLOAT};
  cl_int err;
  cl_mem image = clCreateImage2D(context, CL_MEM_COPY_HOST_PTR, &format, width, height, width, pixels, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'image_row_pitch' counts bytes, but 'width' counts pixels, which take '4 * width' bytes [opencl-byte-offset]
  TRY(err);
  return image;
}

void imageOriginCountsPixels(cl_mem image, cl_float4 *line, size_t x) {
  size_t origin[3] = {x, 0, 0}, region[3] = {1, 1, 1};
  TRY(clEnqueueReadImage(queue, image, CL_TRUE, origin, region, 0, 0, &line[x], 0, NULL, NULL));
}

static void put(cl_mem buf, size_t offset, size_t size, const void *data) {
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, offset, size, data, 0, NULL, NULL));
}

void throughWrapper(cl_mem buf, const int *cells, size_t i) {
  put(buf, i, sizeof(int), &cells[i]);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'offset' counts bytes, but 'i' counts elements of 'int', which take '4 * i' bytes [opencl-byte-offset]
}

static void putInt(cl_mem buf, size_t index, const int *value) {
  put(buf, index * sizeof *value, sizeof *value, value);
}

void wrapperThatScales(cl_mem buf, const int *cells, size_t i) {
  putInt(buf, i, &cells[i]);
}

struct Ring {
  cl_mem device;
  float *host;
  size_t head;
};

void throughField(struct Ring *ring) {
  TRY(clEnqueueWriteBuffer(queue, ring->device, CL_TRUE, ring->head, sizeof(float), ring->host + ring->head, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'offset' counts bytes, but 'ring->head' counts elements of 'float', which take '4 * ring->head' bytes [opencl-byte-offset]
}
