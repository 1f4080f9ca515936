kernel void gain(float by) {}
