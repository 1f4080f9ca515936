// Finds the elements on which the runs of a replay disagree.

#include "runtime-verify/replay/CompareData.h"

#include "runtime-verify/format/ElementType.h"

#include <algorithm>

namespace ocltidy::verify {
namespace {

constexpr uint64_t TableRows = 6;

class Elements {
public:
  explicit Elements(const Record &Data)
      : Type(ElementType::parse(Data.Detail).value_or(ElementType())),
        Bytes(Data.Bytes) {}

  uint64_t size() const { return Bytes.size() / Type.size(); }
  std::string text(uint64_t Index) const { return Type.format(Bytes, Index); }

  /// False past the end of either. A fix may change the type, and then the
  /// values count and not their bytes.
  bool differsFrom(const Elements &Other, uint64_t Index) const {
    if (Index >= size() || Index >= Other.size())
      return false;
    if (Type != Other.Type)
      return text(Index) != Other.text(Index);
    return bytes(Index) != Other.bytes(Index);
  }

private:
  /// Without a 3-vector's padding, which a store may or may not touch.
  std::string_view bytes(uint64_t Index) const {
    return Bytes.substr(Index * Type.size(),
                        size_t{Type.Lanes} * Type.ScalarSize);
  }

  ElementType Type;
  std::string_view Bytes;
};

std::vector<std::string> sideBySide(const Elements &Flagged,
                                    const Elements &Control, uint64_t First,
                                    uint64_t Differing) {
  const uint64_t Common = std::min(Flagged.size(), Control.size());
  std::vector<std::vector<std::string>> Rows{{"element", "flagged", "control"}};
  for (uint64_t I = First; I < std::min(First + TableRows, Common); ++I)
    Rows.push_back({std::to_string(I), Flagged.text(I), Control.text(I)});

  std::vector<std::string> Lines(Rows.size());
  for (size_t Column = 0; Column < Rows.front().size(); ++Column) {
    size_t Width = 0;
    for (const auto &Row : Rows)
      Width = std::max(Width, Row[Column].size() + (Column == 0 ? 0 : 2));
    for (size_t I = 0; I < Rows.size(); ++I)
      Lines[I].append(Width - Rows[I][Column].size(), ' ') += Rows[I][Column];
  }
  Lines.push_back("differing elements: " + std::to_string(Differing) + " of " +
                  std::to_string(Common));
  return Lines;
}

} // namespace

DataComparison compareData(const DataSeries &Series) {
  const Elements Control(Series.Control);
  const Elements ControlOther(Series.ControlWithOtherGuard);
  const Elements Flagged(Series.Flagged);
  const bool Repeated = Series.FlaggedWithOtherGuard && Series.FlaggedAgain;
  const Elements Other(Repeated ? *Series.FlaggedWithOtherGuard
                                : Series.Flagged);
  const Elements Again(Repeated ? *Series.FlaggedAgain : Series.Flagged);

  DataComparison Result;
  uint64_t Differing = 0;
  for (uint64_t I = 0; I < Flagged.size(); ++I) {
    if (Control.differsFrom(ControlOther, I)) {
      Result.ControlVaries = true;
      continue;
    }
    const auto Here = [&] {
      return ElementDifference{I, Flagged.text(I),
                               I < Control.size() ? Control.text(I) : ""};
    };
    if (!Result.FromGuard && Flagged.differsFrom(Other, I) &&
        !Flagged.differsFrom(Again, I))
      Result.FromGuard = Here();
    if (Flagged.differsFrom(Control, I) && Differing++ == 0)
      Result.Differs = Here();
  }
  if (Result.Differs)
    Result.Table =
        sideBySide(Flagged, Control, Result.Differs->Index, Differing);
  return Result;
}

} // namespace ocltidy::verify
