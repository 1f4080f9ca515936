// The sides of an image, and how much host memory its pixels span.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_PLAN_IMAGESHAPE_H
#define OPENCL_TIDY_RUNTIME_VERIFY_PLAN_IMAGESHAPE_H

#include "runtime-verify/format/Step.h"
#include "runtime-verify/plan/Box.h"
#include "runtime-verify/plan/Plan.h"

#include <CL/cl.h>
#include <cstdint>

namespace ocltidy::verify {

/// An `image` step, less the sides that its type ignores.
struct ImageShape {
  cl_image_format Format{};
  uint64_t PixelSize = 0;
  cl_mem_object_type Type = 0;
  /// The step has no `image_type`, so its sides chose one.
  bool TypeIsImplied = false;
  /// As commands count them: the layers of an array follow its last side, and
  /// the rest are 0. So is a side that the program left 0 by mistake.
  Triple Sides{};
  uint64_t RowPitch = 0;
  uint64_t SlicePitch = 0;
  uint64_t MipLevels = 1;

  /// Throws InputError.
  static ImageShape read(Step &S);

  bool isMipmapped() const { return MipLevels > 1; }
  /// Its cl_image_desc.
  Argument descriptor() const;

  /// The origin and the region that cover a mip level.
  Argument originOf(uint64_t Level) const;
  Triple extent(uint64_t Level = 0) const;
  /// The size of \p Region with no padding.
  uint64_t bytesIn(const Triple &Region) const;

  /// The row pitch to pass for rows of \p Width pixels. Some drivers step
  /// through a 1D array by rows, so a valid slice pitch becomes its row pitch
  /// too, which means the same to the others.
  uint64_t portableRowPitch(uint64_t Width, uint64_t HostRowPitch,
                            uint64_t HostSlicePitch) const;

  /// The bytes that clCreateImage may use of its host pointer.
  uint64_t reachOfCreation() const;
  /// The bytes that a command on \p Region may use of memory with these
  /// pitches.
  uint64_t reachOfTransfer(Triple Region, uint64_t HostRowPitch,
                           uint64_t HostSlicePitch) const;
};

/// The origin under \p Key of a command on an image of this shape.
Argument readImageOrigin(Step &S, Step::Key Key, const ImageShape &Shape);

} // namespace ocltidy::verify

#endif
