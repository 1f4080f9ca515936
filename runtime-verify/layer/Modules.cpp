#include "runtime-verify/layer/Modules.h"

#include <array>
#include <climits>
#include <link.h>
#include <unistd.h>

namespace ocltidy::verify {

static const char *executablePath() {
  static const auto Path = [] {
    std::array<char, PATH_MAX> Text{};
    return readlink("/proc/self/exe", Text.data(), Text.size() - 1) > 0
               ? Text
               : decltype(Text){};
  }();
  return Path.data();
}

static CodeAddress locate(uintptr_t Address) {
  CodeAddress Found{.Offset = Address};
  // Unlike dladdr, this does not wait for a dlopen in another thread.
  dl_iterate_phdr(
      [](dl_phdr_info *File, size_t, void *Data) {
        auto &Wanted = *static_cast<CodeAddress *>(Data);
        for (const auto &Segment : std::span(File->dlpi_phdr, File->dlpi_phnum))
          if (Segment.p_type == PT_LOAD &&
              Wanted.Offset - File->dlpi_addr - Segment.p_vaddr <
                  Segment.p_memsz) {
            Wanted = {*File->dlpi_name ? File->dlpi_name : executablePath(),
                      Wanted.Offset - File->dlpi_addr};
            return 1;
          }
        return 0;
      },
      &Found);
  return Found;
}

std::optional<CodeAddress> findCaller(uintptr_t Return) {
  static const std::string_view Layer =
      locate(reinterpret_cast<uintptr_t>(&locate)).Module;
  const CodeAddress Found = locate(Return - 1);
  if (Found.Module.empty() || Found.Module == Layer ||
      Found.Module.find("libOpenCL.so") != std::string_view::npos)
    return std::nullopt;
  return Found;
}

} // namespace ocltidy::verify
