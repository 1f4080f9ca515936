kernel void shift(int by) {}
