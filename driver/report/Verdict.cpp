// What opencl-verify made of a finding, in words.

#include "driver/report/Verdict.h"
#include "driver/support/Messages.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace ocltidy::driver {
namespace {

StringRef explainBasis(StringRef Basis) {
  return StringSwitch<StringRef>(Basis)
      .Case("error-code", "a call failed, and with the fix it did not")
      .Case("overrun",
            "memory past the end was touched, and with the fix it was not")
      .Case("crash", "the calls crashed, and with the fix they did not")
      .Case("state", "an object was left in another state than with the fix")
      .Case("data-differs", "the fix changes the data, as it also would if the "
                            "code is meant this way")
      .Case("injected", "the call was made to fail, to show what would follow")
      .Default("");
}

StringRef explainValues(StringRef Values) {
  return StringSwitch<StringRef>(Values)
      .Case("program", "all numbers come from the program")
      .Case("chosen", "some numbers were chosen for the replay")
      .Default("");
}

std::string textOf(const json::Object &Keys, StringRef Key) {
  return printable(Keys.getString(Key).value_or(""));
}

std::string describeVerdict(const json::Object &Keys) {
  std::string Line = textOf(Keys, "verdict");
  if (const std::string Device = textOf(Keys, "device"); !Device.empty())
    Line += " on " + Device;
  if (const std::string Evidence = textOf(Keys, "evidence"); !Evidence.empty())
    Line += ": " + Evidence;
  return Line;
}

std::string describeStrength(const ReportedFinding &F) {
  const json::Object &Keys = F.Verification;
  const StringRef Values = explainValues(textOf(Keys, "values"));
  SmallVector<StringRef> Remarks;
  if (Keys.getString("verdict") == "not-observed")
    return isContradicted(F) ? "the run contradicts this finding: it is a "
                               "false alarm, or needs "
                               "other input"
                             : "the call did not fail in this run; had it, "
                               "nothing would have noticed";
  if (Keys.getString("scope") == "program")
    return Keys.getString("verdict") != "confirmed" ? ""
           : Keys.getString("basis") == "data-differs"
               ? "the program passes these numbers; only you know whether they "
                 "are meant"
               : "observed in the program itself";
  if (Keys.getString("verdict") == "confirmed")
    Remarks = {
        "a replay of the calls as the analyzer read them, not of the program",
        explainBasis(textOf(Keys, "basis")), Values};
  else if (Keys.getString("verdict") == "tolerated")
    Remarks = {"the fix made no difference here, but may on another device",
               Values};
  erase(Remarks, "");
  return join(Remarks, "; ");
}

} // namespace

std::vector<std::string> verdictLines(const ReportedFinding &F) {
  const json::Object &Keys = F.Verification;
  if (!Keys.getString("verdict"))
    return {};
  std::vector<std::string> Lines = {describeVerdict(Keys)};
  if (const std::string Strength = describeStrength(F); !Strength.empty())
    Lines.push_back("(" + Strength + ")");
  if (Keys.getBoolean("reached") == false)
    Lines.push_back("(the run did not reach this call)");
  if (const json::Array *Devices = Keys.getArray("devices"))
    for (const json::Value &Device : *Devices)
      if (const json::Object *Other = Device.getAsObject();
          Other && describeVerdict(*Other) != Lines.front())
        Lines.push_back(describeVerdict(*Other));
  return Lines;
}

bool isContradicted(const ReportedFinding &F) {
  return F.Verification.getString("verdict") == "not-observed" &&
         F.Check != "opencl-unchecked-error";
}

bool isConfirmedUnaided(const json::Object &Keys) {
  return Keys.getString("verdict") == "confirmed" &&
         Keys.getString("basis") != "injected";
}

bool isObserved(const json::Object &Keys) {
  return isConfirmedUnaided(Keys) && Keys.getString("scope") == "program";
}

} // namespace ocltidy::driver
