// Enumerates devices through the ICD loader.

#include "runtime-verify/replay/Devices.h"

#include "runtime-verify/format/Limits.h"

#include <algorithm>
#include <cctype>

namespace ocltidy::verify {
namespace {

template <typename Handle>
std::string queryText(cl_int (*Query)(Handle, cl_uint, size_t, void *,
                                      size_t *),
                      Handle Object, cl_uint Name) {
  size_t Size = 0;
  if (Query(Object, Name, 0, nullptr, &Size) != CL_SUCCESS)
    return "unknown";
  std::string Text(Size, '\0');
  Query(Object, Name, Size, Text.data(), nullptr);
  Text.erase(Text.find_last_not_of(std::string_view(" \0", 2)) + 1);
  return Text;
}

template <typename T>
std::string queryNumber(cl_device_id Device, cl_uint Name) {
  T Number = 0;
  clGetDeviceInfo(Device, Name, sizeof Number, &Number, nullptr);
  return std::to_string(Number);
}

std::string describeLimits(cl_device_id Device) {
  return "max-work-group-size=" +
         queryNumber<size_t>(Device, CL_DEVICE_MAX_WORK_GROUP_SIZE) +
         ";local-mem-size=" +
         queryNumber<cl_ulong>(Device, CL_DEVICE_LOCAL_MEM_SIZE) +
         ";max-constant-buffer-size=" +
         queryNumber<cl_ulong>(Device, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
}

void sendDevices(const Sender &Send) {
  int64_t Index = 0;
  for (const auto &[Platform, Device] : openDevices())
    Send({Record::Kind::Device,
          queryText(clGetDeviceInfo, Device, CL_DEVICE_NAME), Index++,
          queryText(clGetPlatformInfo, Platform, CL_PLATFORM_NAME),
          describeLimits(Device) + " " +
              queryText(clGetDeviceInfo, Device, CL_DRIVER_VERSION)});
}

bool containsIgnoringCase(const std::string &Text, const std::string &Part) {
  const auto Lower = [](unsigned char C) { return std::tolower(C); };
  return !std::ranges::search(Text, Part, {}, Lower, Lower).empty();
}

} // namespace

std::vector<DeviceHandle> openDevices() {
  cl_uint Count = 0;
  if (clGetPlatformIDs(0, nullptr, &Count) != CL_SUCCESS)
    return {};
  std::vector<cl_platform_id> Platforms(Count);
  clGetPlatformIDs(Count, Platforms.data(), nullptr);

  std::vector<DeviceHandle> Handles;
  for (cl_platform_id Platform : Platforms) {
    if (clGetDeviceIDs(Platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &Count) !=
        CL_SUCCESS)
      continue;
    std::vector<cl_device_id> Devices(Count);
    clGetDeviceIDs(Platform, CL_DEVICE_TYPE_ALL, Count, Devices.data(),
                   nullptr);
    for (cl_device_id Device : Devices)
      Handles.push_back({Platform, Device});
  }
  return Handles;
}

DeviceList listDevices(const ChildOptions &Options) {
  const ChildResult Child = runInChild(sendDevices, Options);
  DeviceList List;
  for (const Record &R : Child.Records) {
    const size_t Space = R.Bytes.find(' ');
    List.Devices.push_back({static_cast<size_t>(R.Value), R.Name, R.Detail,
                            R.Bytes.substr(Space + 1),
                            R.Bytes.substr(0, Space)});
  }
  List.WhyEmpty = Child.End == ChildResult::Ending::Finished
                      ? "no OpenCL device was found; install a driver such as "
                        "PoCL"
                      : "the search for OpenCL devices " + Child.How;
  return List;
}

std::vector<Device> selectDevices(const std::vector<Device> &Devices,
                                  const std::string &Wanted) {
  if (Devices.empty() || Wanted == "all")
    return Devices;
  if (Wanted.empty())
    return {Devices.front()};
  // A short number is an index; a longer one, like 4090, is part of a name.
  const bool IsIndex =
      Wanted.size() <= 2 &&
      Wanted.find_first_not_of("0123456789") == std::string::npos;
  for (const Device &D : Devices)
    if (IsIndex ? std::stoul(Wanted) == D.Index
                : containsIgnoringCase(D.Name, Wanted) ||
                      containsIgnoringCase(D.Platform, Wanted))
      return {D};
  throw InputError("no device matches '" + Wanted +
                   "'; --list-devices shows them");
}

} // namespace ocltidy::verify
