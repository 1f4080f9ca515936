"kernel void gain(float by) {}\n"
