// Feeds any bytes to opencl-verify's reader, and plans each witness without
// running it. Bad input must end in InputError and in nothing else.

#include "runtime-verify/format/FindingsFile.h"
#include "runtime-verify/format/Limits.h"
#include "runtime-verify/plan/Plan.h"
#include <cassert>
#include <iostream>
#include <sstream>

using namespace ocltidy::verify;

static std::unique_ptr<FindingsFile> read(const std::string &Text) {
  std::stringbuf Input(Text);
  std::streambuf *Standard = std::cin.rdbuf(&Input);
  std::unique_ptr<FindingsFile> File;
  try {
    File = std::make_unique<FindingsFile>("-");
  } catch (const InputError &) {
  }
  std::cin.rdbuf(Standard);
  return File;
}

static std::string plan(const FindingsFile &File, size_t Index) {
  try {
    std::optional<Witness> Found = File.witness(Index);
    if (!Found)
      return File.whyNoWitness(Index);
    makePlan(std::move(*Found));
    return "planned";
  } catch (const InputError &Error) {
    return Error.what();
  }
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  const std::unique_ptr<FindingsFile> File = read({Data, Size});
  if (!File)
    return 0;
  for (size_t Index = 0; Index != File->size(); ++Index) {
    assert(!File->header(Index).Place.empty());
    File->record(Index, {{Outcome::Inconclusive, plan(*File, Index)}}, "",
                 Scope::Replay, /*ByDevice=*/true);
  }
  const std::unique_ptr<FindingsFile> Again = read(File->toJson());
  assert(Again && Again->size() == File->size());
  return 0;
}
