#include "checks/eval/State.h"

using ocltidy::ir::TypeKind;

namespace ocltidy::eval {

Place Place::span(int64_t Low, int64_t High) {
  return {.At = Low, .Size = High - Low, .Low = Low, .High = High};
}

static bool isModest(int64_t Offset) {
  return Offset > FirstByte / 2 && Offset < LastByte / 2;
}

Place Place::around(const Value &Pointer) {
  const ir::Field *Member = Pointer.Member;
  // A trailing array of one element stands for one of any length.
  if (!Member || Member->Ty->Size == 0 ||
      (Member->Ty->is(TypeKind::Array) && Member->Ty->Count <= 1))
    return span(FirstByte, LastByte);
  Quantity Start = Pointer.MemberOffset.folded();
  auto Size = static_cast<int64_t>(Member->Ty->Size);
  if (!isModest(Start->Constant) || !isModest(Size))
    return span(FirstByte, LastByte);
  if (Start.isLiteral())
    return span(Start->Constant, Start->Constant + Size);
  return {Start->Variable, Start->Constant, Size, FirstByte, LastByte, Member};
}

Place Place::of(const Value &Pointer, uint64_t Bytes) {
  Quantity Offset = Pointer.Q.folded();
  auto Size = static_cast<int64_t>(Bytes);
  if (!isModest(Offset->Constant) || !isModest(Size))
    return span(FirstByte, LastByte);
  Place Result = span(Offset->Constant, Offset->Constant + Size);
  if (Pointer.Member && Pointer.Member->Ty->Size == Bytes &&
      Pointer.Q.sameValue(Pointer.MemberOffset))
    Result.Member = Pointer.Member;
  if (!Offset.isLiteral()) {
    Place Hull = around(Pointer);
    Result.Base = Offset->Variable;
    Result.Low = Hull.Low;
    Result.High = Hull.High;
  }
  return Result;
}

bool Place::covers(const Place &Other) const {
  if (Base == Other.Base)
    return At <= Other.At && Other.At + Other.Size <= At + Size;
  return !Base && Low <= Other.Low && Other.High <= High;
}

bool Place::mayOverlap(const Place &Other) const {
  if (Base == Other.Base)
    return At < Other.At + Other.Size && Other.At < At + Size;
  // `a[i].x` and `a[j].y` are apart whatever i and j are.
  if (Member && Other.Member && Member->Key != Other.Member->Key &&
      !Member->Ty->isAggregate() && !Other.Member->Ty->isAggregate())
    return false;
  return Low < Other.High && Other.Low < High;
}

} // namespace ocltidy::eval
