// Builds the parts of a plan.

#include "runtime-verify/plan/Plan.h"

#include "runtime-verify/plan/Lowering.h"

#include <cstring>

namespace ocltidy::verify {

Argument Argument::addressOf(Slot Variable) {
  Argument Result(Kind::AddressOf);
  Result.Variable = Variable;
  return Result;
}

Argument Argument::sizes(std::vector<uint64_t> Entries) {
  Argument Result(Kind::Sizes);
  Result.Words = std::move(Entries);
  return Result;
}

Argument Argument::bytes(std::string_view Data) {
  Argument Result(Kind::Bytes);
  // At least one word, since C has no empty arrays.
  Result.Words.resize(std::max<size_t>(1, (Data.size() + 7) / 8));
  std::memcpy(Result.Words.data(), Data.data(), Data.size());
  return Result;
}

Argument Argument::handles(const std::vector<Slot> &Entries) {
  Argument Result(Kind::Handles);
  for (const Slot Entry : Entries)
    Result.Words.push_back(static_cast<uint64_t>(Entry));
  return Result;
}

Argument Argument::text(std::string Text) {
  Argument Result(Kind::Text);
  Result.Text = std::move(Text);
  return Result;
}

Argument Argument::textList(std::string Text) {
  Argument Result(Kind::TextList);
  Result.Text = std::move(Text);
  return Result;
}

Argument Argument::status() { return Argument(Kind::Status); }

Slot Plan::addSlot(std::string Name) {
  SlotNames.push_back(std::move(Name));
  return static_cast<Slot>(SlotNames.size() - 1);
}

Plan makePlan(Witness W) {
  Plan Result;
  SharedSetup Shared(Result, std::move(W.Programs));
  Result.Flagged =
      lowerRun(Result, Shared, std::move(W.Flagged), RunKind::Flagged);
  Result.Control =
      lowerRun(Result, Shared, std::move(W.Control), RunKind::Control);
  return Result;
}

} // namespace ocltidy::verify
