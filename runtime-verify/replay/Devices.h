// Finds the OpenCL devices, and the ones that the user asked for.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_REPLAY_DEVICES_H
#define OPENCL_TIDY_RUNTIME_VERIFY_REPLAY_DEVICES_H

#include "runtime-verify/replay/Child.h"

#include <CL/cl.h>
#include <string>
#include <vector>

namespace ocltidy::verify {

struct Device {
  /// Its position among the devices of all platforms.
  size_t Index = 0;
  std::string Name;
  std::string Platform;
  std::string Driver;
  /// As the option opencl.Device takes them.
  std::string Limits;
};

struct DeviceList {
  std::vector<Device> Devices;
  std::string WhyEmpty;
};

DeviceList listDevices(const ChildOptions &Options);

/// \p Wanted is `all`, an index, part of a device's or platform's name, or
/// empty for the first device. Throws InputError if there are devices and it
/// matches none.
std::vector<Device> selectDevices(const std::vector<Device> &Devices,
                                  const std::string &Wanted);

struct DeviceHandle {
  cl_platform_id Platform;
  cl_device_id Device;
};

/// Loads the drivers, so only a child process may call it.
std::vector<DeviceHandle> openDevices();

} // namespace ocltidy::verify

#endif
