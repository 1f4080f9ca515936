// The command line of opencl-verify. The only file that includes CLI11, which
// is slow to compile.

#include "runtime-verify/ReplayCommand.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

using namespace ocltidy::verify;

namespace {

constexpr unsigned LongestTimeLimit = 24 * 60 * 60;

int runCommandLine(int Argc, char **Argv) {
  ReplayOptions Options;
  std::string Format = "text";
  auto Seconds = static_cast<unsigned>(Options.Child.TimeLimit.count());
  bool ListDevices = false;

  CLI::App App("Replays the findings of opencl-tidy on an OpenCL device.",
               "opencl-verify");
  App.footer("A findings file holds kernel source that will be run.\n"
             "Exits 0 when nothing is confirmed, 1 when something is, and 2 on "
             "bad input.");
  App.set_version_flag("--version", "opencl-verify " OPENCL_TIDY_VERSION);
  App.add_option("findings", Options.Path,
                 "Output of opencl-tidy --format=json, or - for standard input")
      ->type_name("FILE");
  App.add_option("--device", Options.Device,
                 "An index, part of a name, or 'all' (default: the first)");
  App.add_flag("--list-devices", ListDevices, "Print the devices and exit");
  App.add_option("--format", Format, "The report's format (default: text)")
      ->check(CLI::IsMember({"text", "json"}));
  App.add_option("--emit-reproducer", Options.ReproducerDirectory,
                 "Also write each witness as a stand-alone C file")
      ->type_name("DIR");
  App.add_option("--timeout", Seconds, "Seconds that one replay may take")
      ->check(CLI::Range(1U, LongestTimeLimit))
      ->capture_default_str();
  App.add_flag("--progress", Options.AlwaysShowProgress,
               "Announce every replay on standard error");
  App.add_flag("--verbose", Options.Child.ShowOutput,
               "Show what drivers and kernels print");

  try {
    App.parse(Argc, Argv);
  } catch (const CLI::Success &Done) {
    return App.exit(Done);
  }
  Options.Json = Format == "json";
  Options.Child.TimeLimit = std::chrono::seconds(Seconds);

  if (ListDevices)
    return showDevices(Options.Child);
  if (Options.Path.empty()) {
    printError("no findings file was given; see --help");
    return BadInput;
  }
  return replayFindings(Options);
}

} // namespace

int main(int Argc, char **Argv) {
  try {
    return runCommandLine(Argc, Argv);
  } catch (const std::exception &Error) {
    printError(Error.what());
    return BadInput;
  }
}
