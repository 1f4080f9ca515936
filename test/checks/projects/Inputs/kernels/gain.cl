kernel void gain(GAIN by) {}
