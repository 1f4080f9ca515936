kernel void flip(global float3 *normals) {
  size_t i = get_global_id(0);
  normals[i] = -normals[i];
}
