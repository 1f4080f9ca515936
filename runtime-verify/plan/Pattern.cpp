// Encodes the patterns of steps.

#include "runtime-verify/plan/Pattern.h"

#include "runtime-verify/format/Limits.h"

#include <cassert>

namespace ocltidy::verify {

std::string readPattern(Step &S, const ElementType &Type, uint64_t Size) {
  const uint64_t First = S.number("first", 1);
  std::string Bytes;
  for (const Literal &Value : S.literals("data"))
    Bytes += Type.encode(Value);
  if (!Bytes.empty())
    return Bytes;
  // A prime period, so that data shifted by a round number never matches.
  const uint64_t Period = Type.ScalarSize == 1 ? 251 : 1021;
  for (uint64_t I = 0; I < Period && (I == 0 || Bytes.size() < Size); ++I)
    Bytes += Type.encode(First + I);
  return Bytes;
}

std::string readFillPattern(Step &S, const ElementType &Type) {
  std::string Pattern = readPattern(S, Type, Type.size());
  assert(!Pattern.empty() && "doubling it would never end");
  const uint64_t Size = S.number("pattern_size", Type.size());
  checkLimit(Size, limits::RecordBytes, "bytes of a pattern");
  while (Pattern.size() < Size)
    Pattern += Pattern;
  Pattern.resize(Size);
  return Pattern;
}

} // namespace ocltidy::verify
