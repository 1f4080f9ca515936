kernel void twice(global int *data) {
  int i = get_global_id(0)
  data[i] *= 2;
}
