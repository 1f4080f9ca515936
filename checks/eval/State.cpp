#include "checks/eval/State.h"

using ocltidy::ir::TypeKind;

namespace ocltidy::eval {

Place Place::span(int64_t Low, int64_t High) {
  return {.At = Low, .Size = High - Low, .Low = Low, .High = High};
}

static bool isModest(int64_t Offset) {
  return Offset > FirstByte / 2 && Offset < LastByte / 2;
}

Place Place::anywhere(const ir::Field &Member) {
  Place Result = bytes();
  Result.Member = &Member;
  Result.Anywhere = true;
  return Result;
}

Place Place::around(const Value &Pointer) {
  const ir::Field *Member = Pointer.Member;
  // A trailing array of one element stands for one of any length, and a base
  // class or the member of a union for all of its object.
  if (!Member || Member->Ty->Size == 0 || Member->Name.empty() ||
      Member->Overlaid ||
      (Member->Ty->is(TypeKind::Array) && Member->Ty->Count <= 1))
    return bytes();
  Quantity Start = Pointer.MemberOffset.folded();
  auto Size = static_cast<int64_t>(Member->Ty->Size);
  if (!isModest(Start->Constant) || !isModest(Size))
    return bytes();
  if (Start.isLiteral())
    return {nullptr,         Start->Constant,        Size,
            Start->Constant, Start->Constant + Size, Member};
  return {Start->Variable, Start->Constant, Size, FirstByte, LastByte, Member};
}

Place Place::of(const Value &Pointer, uint64_t Bytes) {
  assert(Pointer.Q && "only a pointer has a place");
  Quantity Offset = Pointer.Q.folded();
  auto Size = static_cast<int64_t>(Bytes);
  if (!isModest(Offset->Constant) || !isModest(Size))
    return bytes();
  Place Result = span(Offset->Constant, Offset->Constant + Size);
  if (Pointer.Member && Bytes <= Pointer.Member->Ty->Size)
    Result.Member = Pointer.Member;
  if (!Offset.isLiteral()) {
    Place Hull = around(Pointer);
    Result.Base = Offset->Variable;
    Result.Low = Hull.Low;
    Result.High = Hull.High;
  }
  return Result;
}

/// Whether no record can have \p A and \p B in the same bytes.
static bool areApart(const ir::Field *A, const ir::Field *B) {
  return A && B && A->Key != B->Key && !A->Key.empty() && !B->Key.empty() &&
         !A->Overlaid && !B->Overlaid && !A->Ty->contains(B->Key) &&
         !B->Ty->contains(A->Key);
}

bool Place::sameAs(const Place &Other) const {
  if (Anywhere || Other.Anywhere)
    return Anywhere == Other.Anywhere && Member->Key == Other.Member->Key;
  return Base == Other.Base && At == Other.At && Size == Other.Size;
}

bool Place::covers(const Place &Other) const {
  if (Anywhere)
    return Other.Member && Other.Member->Key == Member->Key;
  if (Base == Other.Base)
    return At <= Other.At && Other.At + Other.Size <= At + Size;
  return !Base && Low <= Other.Low && Other.High <= High;
}

bool Place::mayOverlap(const Place &Other) const {
  if (Base == Other.Base && !Anywhere && !Other.Anywhere)
    return At < Other.At + Other.Size && Other.At < At + Size;
  // `a[i].x` and `a[j].y` are apart whatever i and j are.
  return Low < Other.High && Other.Low < High &&
         !areApart(Member, Other.Member);
}

} // namespace ocltidy::eval
