kernel void scale(float by) {}
