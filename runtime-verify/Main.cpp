// The command line of opencl-verify. The only file that includes CLI11, which
// is slow to compile.

#include "runtime-verify/ReplayCommand.h"
#include "runtime-verify/RunCommand.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <span>

using namespace ocltidy::verify;

namespace {

constexpr unsigned LongestTimeLimit = 24 * 60 * 60;

constexpr const char *ExitCodes = "Exits 0 when nothing is confirmed, 1 when "
                                  "something is, and 2 on bad input.";

/// \p Words start with `run`.
int runTracing(std::span<char *> Words) {
  RunOptions Options;
  std::string Format = "text";
  std::string How = "auto";
  std::string Guards = "auto";

  CLI::App App(
      "Runs a program that was built with -g, and finds mistakes in its real "
      "OpenCL calls. With a findings file, judges those findings.",
      "opencl-verify run");
  App.footer(std::string("The program and its arguments come last: "
                         "[FILE] -- PROGRAM [ARG...]\n") +
             ExitCodes);
  App.add_option("findings", Options.Path,
                 "Output of opencl-tidy --format=json")
      ->type_name("FILE");
  App.add_option("--format", Format, "The report's format (default: text)")
      ->check(CLI::IsMember({"text", "json"}));
  App.add_option("--output", Options.Output,
                 "Write the report here, not after the program's output")
      ->type_name("FILE");
  App.add_flag("--inject", Options.Inject,
               "Make each call whose status is dropped fail once");
  App.add_flag("--sanitize", Options.Sanitize,
               "With a findings file, also report the mistakes that it lacks");
  App.add_option("--baseline", Options.Hidden.Baseline,
                 "Hide the mistakes that this file lists")
      ->type_name("FILE");
  App.add_option("--write-baseline", Options.Hidden.NewBaseline,
                 "List this run's mistakes in this file")
      ->type_name("FILE")
      ->excludes("--baseline");
  App.add_option(
         "--guards", Guards,
         "Guard bytes even on a CPU device, or no guards (default: auto)")
      ->check(CLI::IsMember({"auto", "bytes", "none"}));
  App.add_option("--intercept", How, "How to reach the calls (default: auto)")
      ->check(CLI::IsMember({"auto", "layer", "preload"}));

  const auto Separator = std::ranges::find(Words, std::string_view("--"));
  try {
    App.parse(static_cast<int>(Separator - Words.begin()), Words.data());
  } catch (const CLI::Success &Done) {
    return App.exit(Done);
  } catch (const CLI::ExtrasError &) {
    if (Separator != Words.end())
      throw;
  }
  if (Words.end() - Separator < 2) {
    printError(
        "expected 'opencl-verify run [FINDINGS.json] -- PROGRAM [ARG...]'");
    return BadInput;
  }
  Options.Command.assign(Separator + 1, Words.end());
  Options.Json = Format == "json";
  Options.Sanitize |= Options.Path.empty();
  if (Guards != "auto")
    Options.Guards = Guards == "bytes" ? GuardKind::Bytes : GuardKind::None;
  if (How != "auto")
    Options.How = How == "layer" ? Interception::Layer : Interception::Preload;
  return traceProgram(Options);
}

int runCommandLine(int Argc, char **Argv) {
  if (Argc > 1 && Argv[1] == std::string_view("run"))
    return runTracing({Argv + 1, Argv + Argc});

  ReplayOptions Options;
  std::string Format = "text";
  auto Seconds = static_cast<unsigned>(Options.Child.TimeLimit.count());
  bool ListDevices = false;

  CLI::App App("Replays the findings of opencl-tidy on an OpenCL device.",
               "opencl-verify");
  App.footer(
      std::string("'opencl-verify run --help' tells how to find mistakes in a "
                  "running program.\n"
                  "A findings file holds kernel source that will be run.\n") +
      ExitCodes);
  App.set_version_flag("--version", "opencl-verify " OPENCL_TIDY_VERSION);
  App.add_option("findings", Options.Path,
                 "Output of opencl-tidy --format=json, or - for standard input")
      ->type_name("FILE");
  App.add_option("--device", Options.Device,
                 "An index, part of a name, or 'all' (default: the first)");
  App.add_flag("--list-devices", ListDevices,
               "Print the devices, each with its value for opencl.Device");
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
