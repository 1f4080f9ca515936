#include "checks/eval/Memory.h"
#include "llvm/ADT/DenseSet.h"

using ocltidy::ir::TypeKind;

namespace ocltidy::eval {

/// An object with more stores than this is forgotten.
static constexpr size_t MaxCells = 600;

const ir::Type Memory::Word{
    .Kind = TypeKind::Integer, .Name = "size_t", .Size = 8};
const ir::Type Memory::Character{.Kind = TypeKind::Other, .Size = 1};
const ir::Type Memory::Address{.Kind = TypeKind::Other, .Size = 8};

static Place placeOf(Slot Which) {
  int64_t At = FirstSlot + 8 * static_cast<int64_t>(Which);
  return Place::span(At, At + 8);
}

Object &Memory::create(Object Made) {
  Made.Run = Run;
  Object &Added = World.object(Made);
  Now.Objects.edit(Added.Id).Of = &Added;
  return Added;
}

llvm::ArrayRef<Cell> Memory::cells(const State &In, const Object &Of) {
  const Contents *Held = In.Objects.find(Of.Id);
  if (!Held)
    Held = Of.Initial;
  return Held ? llvm::ArrayRef<Cell>(Held->Cells) : llvm::ArrayRef<Cell>();
}

std::variant<Value, Filler> Memory::find(const State &In, const Object &Of,
                                         const Place &Where) {
  for (const Cell &C : llvm::reverse(cells(In, Of))) {
    if (!C.Where.mayOverlap(Where))
      continue;
    if (C.Ty && C.Where.sameAs(Where) && !C.Holds.is(Value::Unknown))
      return C.Holds;
    if (!C.Ty && C.Where.covers(Where))
      return C.Fill;
    return Filler{Filler::Forgotten, C.Id};
  }
  // Another evaluation made it, or it has died: its history is not known.
  if (Of.Default.Kind <= Filler::Zero && Of.Kind != Object::Global &&
      !In.Objects.find(Of.Id))
    return Filler{Filler::Forgotten, Of.Default.Id};
  return Of.Default;
}

Value Memory::read(const State &In, const Object &Of, const Place &Where,
                   const ir::Type &Ty, const ir::Node *Source) const {
  std::variant<Value, Filler> Found = find(In, Of, Where);
  if (const auto *Stored = std::get_if<Value>(&Found))
    return *Stored;
  return World.filled(std::get<Filler>(Found), Where, Ty, Source);
}

void Memory::append(Object &In, Cell Added) {
  bool Touched = Now.Objects.find(In.Id) != nullptr;
  Contents &Held = Now.Objects.edit(In.Id);
  if (!Touched) {
    if (In.Initial)
      Held = *In.Initial;
    else if (In.Default.Kind <= Filler::Zero && In.Kind != Object::Global)
      Held.Cells.push_back({.Id = World.nextId(),
                            .Where = Place::span(FirstSlot, LastByte),
                            .Fill = {Filler::Forgotten, In.Default.Id}});
    Held.Of = &In;
  }
  if (Held.Cells.size() > MaxCells)
    Added = {.Where = Place::span(FirstByte, LastByte),
             .Fill = World.filler(Filler::Forgotten)};
  llvm::erase_if(Held.Cells, [&](const Cell &Old) {
    bool Replaced = Added.Ty && Added.Where.sameAs(Old.Where);
    if (!Replaced && Added.Where.mayOverlap(Old.Where))
      loseHandles(Old.Holds);
    return Added.Where.covers(Old.Where);
  });
  Added.Id = World.nextId();
  Held.Cells.push_back(Added);
}

void Memory::write(Object &In, const Place &Where, const ir::Type &Ty,
                   Value New, std::optional<Place> Array) {
  append(In, {.Where = Where, .Ty = &Ty, .Holds = New, .Array = Array});
}

void Memory::fill(Object &In, const Place &Where, Filler::FillerKind Kind) {
  append(In, {.Where = Where, .Fill = World.filler(Kind)});
}

void Memory::forgetAll(Object &In) {
  fill(In, Place::span(FirstSlot, LastByte), Filler::Forgotten);
}

void Memory::copy(const Value &To, const Value &From, uint64_t Size) {
  Place Target = Place::of(To, Size), Source = Place::of(From, Size);
  if (Target.Size != Source.Size)
    return fill(*To.Target, Target, Filler::Forgotten);
  int64_t Shift = Target.At - Source.At;
  Filler Under = From.Target->Default;
  llvm::SmallVector<Cell> Copied;
  for (const Cell &C : cells(*From.Target)) {
    if (!C.Where.mayOverlap(Source))
      continue;
    if (C.Where.Base == Source.Base && Source.covers(C.Where)) {
      Copied.push_back(C);
      continue;
    }
    bool Whole = !C.Ty && C.Where.covers(Source);
    Under = Whole ? C.Fill : World.filler(Filler::Forgotten);
    for (const Cell &Hidden : Copied)
      loseHandles(Hidden.Holds);
    Copied.clear();
  }
  bool Stale = Under.Kind <= Filler::Zero &&
               !Now.Objects.find(From.Target->Id) &&
               From.Target->Kind != Object::Global;
  if (Stale || (Under.Kind > Filler::Zero && Source.Base != Target.Base))
    Under = World.filler(Stale ? Filler::Forgotten : Under.Kind);
  Under.Bias -= Shift;
  append(*To.Target, {.Where = Target, .Fill = Under});
  for (Cell &C : Copied) {
    Place Moved =
        Place::span(C.Where.At + Shift, C.Where.At + Shift + C.Where.Size);
    if (Target.Base)
      Moved = {Target.Base, Moved.At, Moved.Size, Target.Low, Target.High};
    Moved.Member = C.Where.Member;
    C.Where = Moved;
    C.Fill.Bias -= Shift;
    C.Array.reset();
    loseHandles(C.Holds);
    append(*To.Target, C);
  }
}

Value Memory::get(const Object &In, Slot Which) const {
  return read(In, placeOf(Which), Which == Slot::Length ? Word : Address);
}

void Memory::set(Object &In, Slot Which, Value New) {
  write(In, placeOf(Which), Which == Slot::Length ? Word : Address, New);
}

Value Memory::resolve(Value V) const {
  const Site *From = V.From;
  while (V.is(Value::Either)) {
    std::optional<bool> Taken = Now.Reached.decide(V.Arms->If);
    if (!Taken) {
      Value Then = resolve(V.Arms->Then), Else = resolve(V.Arms->Else);
      if (!Then.sameAs(V.Arms->Then) || !Else.sameAs(V.Arms->Else))
        V = World.choose(V.Arms->If, Then, Else);
      break;
    }
    V = *Taken ? V.Arms->Then : V.Arms->Else;
  }
  if (V.is(Value::Integer))
    V.Q = Now.Reached.simplify(V.Q);
  if (From)
    V.From = From;
  return V;
}

Contents Memory::merge(Object &Of, const State &Other, Condition IsMine) {
  llvm::ArrayRef<Cell> Mine = cells(Now, Of), Theirs = cells(Other, Of);
  llvm::SmallDenseMap<unsigned, unsigned, 16> Holders;
  for (llvm::ArrayRef<Cell> Side : {Mine, Theirs})
    for (const Cell &C : Side)
      ++Holders[C.Id];
  Work += Holders.size();
  Contents Merged{&Of};
  for (const Cell &C : Mine)
    if (Holders[C.Id] == 2)
      Merged.Cells.push_back(C);
  // Ranges first, since they would hide the single values.
  size_t Common = Merged.Cells.size();
  for (bool Ranges : {true, false})
    for (const Cell &C : llvm::concat<const Cell>(Mine, Theirs)) {
      auto IsDone = [&](const Cell &Done) {
        return !Done.Ty == Ranges && Done.Where.sameAs(C.Where);
      };
      if (Holders[C.Id] == 2 || !C.Ty != Ranges ||
          llvm::any_of(llvm::drop_begin(Merged.Cells, Common), IsDone))
        continue;
      Cell Joined = C;
      Joined.Id = World.nextId();
      if (Ranges) {
        auto A = find(Now, Of, C.Where), B = find(Other, Of, C.Where);
        auto Is = [](const auto &Found, Filler::FillerKind Kind) {
          const auto *Fill = std::get_if<Filler>(&Found);
          return Fill && Fill->Kind == Kind;
        };
        bool OverUnset =
            Is(A, Filler::Uninitialized) || Is(B, Filler::Uninitialized);
        if (!OverUnset || C.Fill.Kind != Filler::Input)
          Joined.Fill = World.filler(Filler::Forgotten);
      } else {
        Joined.Holds = World.choose(IsMine, read(Now, Of, C.Where, *C.Ty),
                                    read(Other, Of, C.Where, *C.Ty));
      }
      Merged.Cells.push_back(Joined);
    }
  return Merged;
}

Condition Memory::join(State Other) {
  if (!Other.Live)
    return World.Math.always(true);
  if (!Now.Live) {
    Now = std::move(Other);
    return World.Math.always(false);
  }
  auto [Joined, IsMine] = symbolic::Path::join(Now.Reached, Other.Reached);
  llvm::SmallVector<Contents, 4> Updates;
  SharedMap<Contents>::compare(
      Now.Objects, Other.Objects,
      [&, IsMine = IsMine](const Contents *Mine, const Contents *Theirs) {
        Object &Of = *(Mine ? Mine : Theirs)->Of;
        ++Work;
        // What only one side made does not exist on the other.
        if ((Mine && Theirs) || !isOwn(Of) || Of.Initial)
          Updates.push_back(merge(Of, Other, IsMine));
        else if (Theirs)
          Updates.push_back(*Theirs);
      });
  for (Contents &Update : Updates) {
    unsigned Id = Update.Of->Id;
    Now.Objects.edit(Id) = std::move(Update);
  }
  Now.Reached = Joined;
  return IsMine;
}

void Memory::forEachChange(
    const State &Before,
    llvm::function_ref<void(Object &, const Cell &)> Visit) {
  SharedMap<Contents>::compare(Before.Objects, Now.Objects,
                               [&](const Contents *, const Contents *After) {
                                 if (!After)
                                   return;
                                 llvm::SmallDenseSet<unsigned, 16> Old;
                                 for (const Cell &C : cells(Before, *After->Of))
                                   Old.insert(C.Id);
                                 for (const Cell &C : After->Cells)
                                   if (!Old.contains(C.Id))
                                     Visit(*After->Of, C);
                               });
}

} // namespace ocltidy::eval
