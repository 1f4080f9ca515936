// The geometry of commands that take an origin, a region and pitches.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_PLAN_BOX_H
#define OPENCL_TIDY_RUNTIME_VERIFY_PLAN_BOX_H

#include "runtime-verify/format/Step.h"
#include "runtime-verify/plan/Plan.h"

#include <array>
#include <cstdint>
#include <string>

namespace ocltidy::verify {

using Triple = std::array<uint64_t, 3>;

/// Missing coordinates are 0.
Triple readOrigin(Step &S, Step::Key Key);
/// Missing sides are 1.
Triple readRegion(Step &S);
Argument asSizes(const Triple &Entries);

/// The bytes up to the end of a box whose first coordinates count bytes. A
/// pitch of 0 means no padding.
uint64_t reachOfBox(const Triple &Origin, const Triple &Region,
                    uint64_t RowPitch, uint64_t SlicePitch);

/// One side of a Rect command.
struct Box {
  Triple Origin;
  uint64_t RowPitch;
  uint64_t SlicePitch;
  uint64_t Reach = 0;
};

/// The side whose keys begin with \p Prefix.
Box readBox(Step &S, const std::string &Prefix);

} // namespace ocltidy::verify

#endif
