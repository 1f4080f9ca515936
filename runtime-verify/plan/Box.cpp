// Reads boxes from steps, and finds how far they reach.

#include "runtime-verify/plan/Box.h"

#include "runtime-verify/format/Limits.h"

#include <algorithm>

namespace ocltidy::verify {
namespace {

Triple readTriple(Step &S, Step::Key Key, uint64_t Rest) {
  std::vector<uint64_t> Given = S.numbers(Key);
  if (Given.size() > 3)
    throw InputError(inQuotes(Key) + " has more than three numbers");
  Given.resize(3, Rest);
  return {Given[0], Given[1], Given[2]};
}

} // namespace

Triple readOrigin(Step &S, Step::Key Key) { return readTriple(S, Key, 0); }

Triple readRegion(Step &S) {
  S.require("region");
  return readTriple(S, "region", 1);
}

Argument asSizes(const Triple &Entries) {
  return Argument::sizes({Entries.begin(), Entries.end()});
}

uint64_t reachOfBox(const Triple &Origin, const Triple &Region,
                    uint64_t RowPitch, uint64_t SlicePitch) {
  if (RowPitch == 0)
    RowPitch = Region[0];
  if (SlicePitch == 0)
    SlicePitch = saturatingMultiply(Region[1], RowPitch);
  const auto Last = [&](size_t Axis) {
    return saturatingAdd(Origin[Axis], std::max<uint64_t>(Region[Axis], 1) - 1);
  };
  return saturatingAdd(saturatingAdd(Origin[0], Region[0]),
                       saturatingAdd(saturatingMultiply(Last(1), RowPitch),
                                     saturatingMultiply(Last(2), SlicePitch)));
}

Box readBox(Step &S, const std::string &Prefix) {
  Box Side{readOrigin(S, Prefix + "origin"), S.number(Prefix + "row_pitch", 0),
           S.number(Prefix + "slice_pitch", 0)};
  Side.Reach =
      reachOfBox(Side.Origin, readRegion(S), Side.RowPitch, Side.SlicePitch);
  return Side;
}

} // namespace ocltidy::verify
