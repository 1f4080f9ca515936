#include "driver/project/FlagChanges.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace ocltidy::driver {

/// The macro that the flag at \p Index defines; empty for any other flag.
static StringRef macroAt(ArrayRef<std::string> Flags, size_t Index) {
  StringRef Flag = Flags[Index];
  if (!Flag.consume_front("-D"))
    return "";
  return Flag.empty() && Index + 1 != Flags.size() ? StringRef(Flags[Index + 1])
                                                   : Flag;
}

FlagChanges::FlagChanges(const CompileCommand &Command, StringRef Language,
                         StringRef Standard, ArrayRef<std::string> Flags)
    : IsForC(Command.isC()) {
  for (size_t I = 0; I + 1 < Flags.size(); I += 2)
    if (!is_contained(Command.Flags, Flags[I] + Flags[I + 1]) &&
        !is_contained(Command.Flags, Flags[I + 1]))
      append_range(Added, Flags.slice(I, 2));
  StringRef Own = IsForC ? "gnu17" : "gnu++17";
  for (const auto [Index, Flag] : enumerate(Command.Flags))
    if (StringRef(Flag).starts_with("-std="))
      Own = StringRef(Flag).split('=').second;
    else if (const StringRef Macro = macroAt(Command.Flags, Index);
             !Macro.empty() && !is_contained(Flags, Macro))
      RemovedMacros.push_back(Macro.str());
  if (IsForC != (Language == "c"))
    this->Language = Language;
  if (Own != Standard)
    this->Standard = Standard;
}

void FlagChanges::apply(CompileCommand &Command) const {
  std::vector<std::string> Kept;
  for (size_t I = 0; I != Command.Flags.size(); ++I)
    if (!is_contained(RemovedMacros, macroAt(Command.Flags, I)))
      Kept.push_back(Command.Flags[I]);
    else if (Command.Flags[I] == "-D")
      ++I;
  append_range(Kept, Added);
  Command.Flags = std::move(Kept);
  if (Command.isC() != IsForC)
    return;
  if (!Language.empty())
    Command.Language = Language;
  if (!Standard.empty())
    Command.Flags.push_back("-std=" + Standard);
}

} // namespace ocltidy::driver
