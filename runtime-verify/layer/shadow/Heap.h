// Knows the blocks that the program has from malloc, if the layer is preloaded.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SHADOW_HEAP_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SHADOW_HEAP_H

#include <functional>
#include <optional>
#include <span>

namespace ocltidy::verify::heap {

using Block = std::span<const char>;

/// While it lives, what this thread allocates is not the program's.
class InsideOpenCL {
public:
  InsideOpenCL();
  InsideOpenCL(const InsideOpenCL &) = delete;
  ~InsideOpenCL();

private:
  bool WasInside;
};

/// Not so if the program has an allocator of its own.
bool isKnown();
/// The block that \p Pointer points into.
std::optional<Block> find(const void *Pointer);
/// No block is freed meanwhile, so \p Visit must not free one.
void forEach(const std::function<void(Block)> &Visit);

} // namespace ocltidy::verify::heap

#endif
