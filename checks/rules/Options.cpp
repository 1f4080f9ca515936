#include "checks/rules/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/YAMLParser.h"

using llvm::StringRef;

namespace ocltidy {

static constexpr OptionInfo Pedantic{"opencl.Pedantic", "false"},
    KernelPath{"opencl.KernelPath", ""},
    ProgramFiles{"opencl.ProgramFiles", ""}, Wrappers{"opencl.Wrappers", ""},
    Budget{"opencl.Budget", "1"}, Device{"opencl.Device", ""},
    IgnoredFunctions{"opencl-unchecked-error.IgnoredFunctions",
                     "clRelease*;clRetain*"},
    ReportDiscards{"opencl-unchecked-error.ReportDiscards", "true"},
    UniformWorkGroups{"opencl-ndrange.UniformWorkGroups", "false"},
    BaseAlignment{"opencl-sub-buffer-region.BaseAlignment", "128"};

llvm::ArrayRef<OptionInfo> allOptions() {
  static constexpr OptionInfo All[] = {
      Pedantic,         KernelPath,     ProgramFiles,
      Wrappers,         Budget,         Device,
      IgnoredFunctions, ReportDiscards, UniformWorkGroups,
      BaseAlignment};
  return All;
}

static llvm::Error fail(const llvm::Twine &Why) {
  return llvm::createStringError(llvm::inconvertibleErrorCode(), Why);
}

static std::vector<std::string> entries(StringRef Text,
                                        StringRef Separators = ";\n") {
  llvm::SmallVector<StringRef> Parts;
  llvm::SplitString(Text, Parts, Separators);
  std::vector<std::string> Entries;
  for (StringRef Part : Parts)
    if (!Part.trim().empty())
      Entries.push_back(Part.trim().str());
  return Entries;
}

static llvm::Error checkGlobs(llvm::ArrayRef<std::string> Globs) {
  for (const std::string &Glob : Globs)
    if (auto Pattern = llvm::GlobPattern::create(Glob); !Pattern)
      return fail("in '" + Glob + "': " + toString(Pattern.takeError()));
  return llvm::Error::success();
}

static llvm::Error parse(StringRef Text, bool &Into) {
  std::optional<bool> Value = llvm::yaml::parseBool(Text);
  if (!Value && Text != "0" && Text != "1")
    return fail("expected true or false, not '" + Text + "'");
  Into = Value.value_or(Text == "1");
  return llvm::Error::success();
}

static llvm::Error parse(StringRef Text, unsigned &Into) {
  if (Text.getAsInteger(10, Into) || Into == 0)
    return fail("expected a whole number above 0, not '" + Text + "'");
  return llvm::Error::success();
}

static llvm::Error parse(StringRef Text, std::vector<std::string> &Into) {
  Into = entries(Text);
  return llvm::Error::success();
}

static llvm::Error parse(StringRef Text, std::vector<api::Wrapper> &Into) {
  return api::parseWrappers(Text).moveInto(Into);
}

/// `LIMIT=NUMBER;...`
static llvm::Error parse(StringRef Text, DeviceLimits &Into) {
  for (StringRef Entry : entries(Text)) {
    auto [Name, Number] = Entry.split('=');
    int64_t *Limit = llvm::StringSwitch<int64_t *>(Name.trim())
                         .Case("max-work-group-size", &Into.WorkGroupSize)
                         .Case("local-mem-size", &Into.LocalMemory)
                         .Case("max-constant-buffer-size", &Into.ConstantBuffer)
                         .Default(nullptr);
    if (!Limit)
      return fail("'" + Name.trim() +
                  "' is not one of max-work-group-size, local-mem-size and "
                  "max-constant-buffer-size");
    if (Number.trim().getAsInteger(10, *Limit) || *Limit <= 0)
      return fail("in '" + Entry + "': expected a whole number above 0");
  }
  return llvm::Error::success();
}

/// `WHERE = FILES, FILES -DOPTION ...`
static llvm::Error parse(StringRef Text,
                         std::vector<binding::ProgramFiles> &Into) {
  for (StringRef Line : entries(Text)) {
    auto [Where, Rest] = Line.split('=');
    size_t OptionsAt = Rest.find(" -");
    binding::ProgramFiles Entry{Where.trim().str(),
                                entries(Rest.take_front(OptionsAt), ","),
                                Rest.substr(OptionsAt).trim().str()};
    if (Entry.Where.empty() || Entry.Files.empty())
      return fail("in '" + Line +
                  "': expected 'function or file = kernel files'");
    if (llvm::Error Bad =
            llvm::joinErrors(checkGlobs(Entry.Where), checkGlobs(Entry.Files)))
      return Bad;
    Into.push_back(std::move(Entry));
  }
  return llvm::Error::success();
}

llvm::Expected<Options> Options::read(
    llvm::function_ref<std::optional<std::string>(StringRef Key)> Lookup) {
  Options Result;
  std::string Problem;
  auto Report = [&](const OptionInfo &Option, llvm::Error Bad) {
    if (Bad)
      Problem += (Problem.empty() ? "" : "; ") + Option.Key.str() + ": " +
                 toString(std::move(Bad));
  };
  auto Read = [&](const OptionInfo &Option, auto &Into) {
    std::string Text = Lookup(Option.Key).value_or(Option.Default.str());
    Report(Option, parse(StringRef(Text).trim(), Into));
  };
  Read(ocltidy::Pedantic, Result.Pedantic);
  Read(KernelPath, Result.Analysis.KernelPath);
  Read(ProgramFiles, Result.Analysis.Programs);
  Read(Wrappers, Result.Analysis.Wrappers);
  Read(ocltidy::IgnoredFunctions, Result.IgnoredFunctions);
  Report(ocltidy::IgnoredFunctions, checkGlobs(Result.IgnoredFunctions));
  Read(ocltidy::ReportDiscards, Result.ReportDiscards);
  Read(ocltidy::UniformWorkGroups, Result.UniformWorkGroups);
  Read(ocltidy::Budget, Result.Budget);
  Read(ocltidy::Device, Result.Device);
  std::string Alignment = Lookup(ocltidy::BaseAlignment.Key)
                              .value_or(ocltidy::BaseAlignment.Default.str());
  if (StringRef Text = StringRef(Alignment).trim();
      Text.getAsInteger(10, Result.BaseAlignment) ||
      !llvm::isPowerOf2_32(Result.BaseAlignment))
    Report(ocltidy::BaseAlignment,
           fail("expected a power of two, not '" + Text + "'"));
  if (!Problem.empty())
    return fail(Problem);
  return Result;
}

} // namespace ocltidy
