// A line on a terminal that counts finished work, and then goes away.

#include "driver/support/Progress.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace ocltidy::driver {

constexpr StringLiteral EraseLine = "\r\x1B[K";

ProgressLine::ProgressLine(StringRef Activity, size_t Total)
    : Activity(Activity), Total(Total),
      Visible(errs().is_displayed() &&
              sys::Process::GetEnv("TERM").value_or("dumb") != "dumb") {}

ProgressLine::~ProgressLine() {
  if (Visible)
    errs() << EraseLine;
}

void ProgressLine::show(size_t Done) const {
  if (Visible)
    errs() << (EraseLine + Activity + " " + Twine(Done) + "/" + Twine(Total))
                  .str();
}

} // namespace ocltidy::driver
