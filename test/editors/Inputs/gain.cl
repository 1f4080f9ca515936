// The host file reads this at run time.
kernel void gain(float by) {}
