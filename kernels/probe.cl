// Stand-ins for a kernel whose source is not known. Built with either
// -DRECORD_BYTES=N, or -DELEMENT=float3 -DSCALAR=float.

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#ifdef RECORD_BYTES
typedef struct {
  uchar bytes[RECORD_BYTES];
} T;

T numbered(size_t i) {
  T record;
  for (int b = 0; b < RECORD_BYTES; ++b)
    record.bytes[b] = (uchar)(i + 1);
  return record;
}
#else
// No typedef: PoCL checks an argument's size only for a built-in type's name.
#define T ELEMENT

T numbered(size_t i) { return (T)((SCALAR)(i + 1)); }
#endif

size_t item(void) {
  size_t row = get_global_id(1) + get_global_size(1) * get_global_id(2);
  return get_global_id(0) + get_global_size(0) * row;
}

__kernel void store(__global T *out) { out[item()] = numbered(item()); }

__kernel void copy(__global const T *in, __global T *out) {
  out[item()] = in[item()];
}

__kernel void value(__global T *out, T given) { out[item()] = given; }

// The host cannot see __local memory, so one work-item lays the guard bytes
// after the first `size` bytes, stores `count` elements and hands them back.
__kernel void use_local(__local T *scratch, __global uchar *guard, uint size,
                        uint guard_size, uint count) {
  __local uchar *end = (__local uchar *)scratch + size;
  for (uint b = 0; b < guard_size; ++b)
    end[b] = guard[b];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = 0; i < count; ++i)
    scratch[i] = numbered(i);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint b = 0; b < guard_size; ++b)
    guard[b] = end[b];
}
