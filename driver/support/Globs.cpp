// clang-tidy's lists of check names, such as "-*,opencl-*".

#include "driver/support/Globs.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace ocltidy::driver {

bool Glob::matches(StringRef Name) const {
  SmallVector<StringRef> Parts;
  StringRef(Pattern).split(Parts, '*');
  if (Parts.size() == 1)
    return Name == Pattern;
  if (!Name.consume_front(Parts.front()) || !Name.consume_back(Parts.back()))
    return false;
  for (const StringRef Part : ArrayRef(Parts).drop_front().drop_back()) {
    const size_t At = Name.find(Part);
    if (At == StringRef::npos)
      return false;
    Name = Name.drop_front(At + Part.size());
  }
  return true;
}

std::vector<Glob> parseGlobs(StringRef Text) {
  SmallVector<StringRef> Items;
  SplitString(Text, Items, ",\n");
  std::vector<Glob> Globs;
  for (StringRef Item : Items) {
    Item = Item.trim();
    const bool Negative = Item.consume_front("-");
    if (!Item.empty())
      Globs.push_back({Item.ltrim().str(), Negative});
  }
  return Globs;
}

bool selects(ArrayRef<Glob> Globs, StringRef Name) {
  for (const Glob &G : reverse(Globs))
    if (G.matches(Name))
      return !G.Negative;
  return false;
}

} // namespace ocltidy::driver
