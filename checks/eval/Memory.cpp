#include "checks/eval/Memory.h"
#include "llvm/ADT/DenseSet.h"

using ocltidy::ir::TypeKind;

namespace ocltidy::eval {

/// An object with more stores than this is forgotten, as each read scans them.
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

std::optional<Filler> Memory::clobbered(const State &In, const Object &Of,
                                        const Escape &Part) {
  unsigned When = In.Clobbered[static_cast<size_t>(Part.To)];
  if (!Part.Writable || When <= Part.Since)
    return std::nullopt;
  const Contents *Held = In.Objects.find(Of.Id);
  unsigned Known = std::max(Part.Since, Held ? Held->AsOf : 0);
  if (When <= Known)
    return std::nullopt;
  unsigned &Id = ClobberIds[{&Of, &Part - Escaped.of(Of).data(), When}];
  if (!Id)
    Id = World.nextId();
  bool ByUsersCode =
      In.Clobbered[static_cast<size_t>(Audience::OtherFiles)] > Known;
  return Filler{.Kind = Filler::Forgotten,
                .Id = Id,
                .From =
                    ByUsersCode ? Provenance::UnknownCode : Provenance::World};
}

std::variant<Value, Filler> Memory::find(const State &In, const Object &Of,
                                         const Place &Where) {
  for (const Escape &Part : llvm::reverse(Escaped.of(Of)))
    if (Part.Where.mayOverlap(Where))
      if (std::optional<Filler> Fill = clobbered(In, Of, Part))
        return *Fill;
  for (const Cell &C : llvm::reverse(cells(In, Of))) {
    if (!C.Where.mayOverlap(Where))
      continue;
    if (C.Ty && C.Where.sameAs(Where) && !C.Holds.is(Value::Unknown))
      return C.Holds;
    if (!C.Ty && C.Where.covers(Where))
      return C.Fill;
    return Filler{.Kind = Filler::Forgotten, .Id = C.Id, .From = C.Fill.From};
  }
  // Another evaluation made it, or it has died: its history is not known.
  if (Of.Default.Kind <= Filler::Zero && Of.Kind != Object::Global &&
      !In.Objects.find(Of.Id))
    return Filler{Filler::Forgotten, Of.Default.Id};
  return Of.Default;
}

Value Memory::reveal(const Object &In, const Place &Where, const ir::Type &Ty,
                     const Filler &Fill, Value Found) {
  Object *Target = Found.object();
  if (!Target || !WasRevealed.insert({Fill.Id, Target}).second)
    return Found;
  // It may be any address that lies where this read might be.
  if (Fill.Kind == Filler::Forgotten)
    for (const Cell &C : llvm::to_vector(cells(In)))
      if (C.Ty && C.Where.mayOverlap(Where))
        escape(C.Holds);
  Reveals[Fill.Id].push_back({Where.Member, &Ty, Found});
  std::optional<Audience> To = Escaped.audience(In, Where);
  if (To || Escaped.isOpaque(*Target))
    escape(Found, To.value_or(Audience::Anyone), !Ty.ConstTarget);
  return Found;
}

Value Memory::read(const State &In, const Object &Of, const Place &Where,
                   const ir::Type &Ty, const ir::Node *Source) {
  std::variant<Value, Filler> Found = find(In, Of, Where);
  if (const auto *Stored = std::get_if<Value>(&Found))
    return *Stored;
  const Filler &Fill = std::get<Filler>(Found);
  return reveal(Of, Where, Ty, Fill, World.filled(Fill, Where, Ty, Source));
}

Contents &Memory::edit(State &In, Object &Of) {
  llvm::SmallVector<Cell, 1> Clobbers;
  for (const Escape &Part : Escaped.of(Of))
    if (std::optional<Filler> Fill = clobbered(In, Of, Part))
      Clobbers.push_back({.Id = Fill->Id,
                          .Where = Part.Where,
                          .Fill = *Fill,
                          .FromClobber = true});
  bool Touched = In.Objects.find(Of.Id) != nullptr;
  Contents &Held = In.Objects.edit(Of.Id);
  if (!Touched) {
    if (Of.Initial)
      Held = *Of.Initial;
    else if (Of.Default.Kind <= Filler::Zero && Of.Kind != Object::Global)
      Held.Cells.push_back({.Id = World.nextId(),
                            .Where = Place::bytesAndSlots(),
                            .Fill = {Filler::Forgotten, Of.Default.Id}});
    Held.Of = &Of;
  }
  for (const Cell &Added : Clobbers) {
    llvm::erase_if(Held.Cells, [&](const Cell &Old) {
      return Added.Where.covers(Old.Where);
    });
    Held.Cells.push_back(Added);
  }
  Held.AsOf = World.nextId();
  return Held;
}

void Memory::append(Object &In, Cell Added) {
  assert(In.Kind != Object::Device &&
         "the host does not see what a kernel stores");
  Contents &Held = edit(Now, In);
  llvm::SmallVector<Value, 2> Lost;
  if (Held.Cells.size() > MaxCells) {
    Lost.push_back(Added.Holds);
    Added = {.Where = Place::bytes(), .Fill = World.filler(Filler::Forgotten)};
  }
  llvm::erase_if(Held.Cells, [&](const Cell &Old) {
    bool Replaced = Added.Ty && Added.Where.sameAs(Old.Where);
    if (!Replaced && Old.Holds.Kind >= Value::Pointer &&
        Added.Where.mayOverlap(Old.Where))
      Lost.push_back(Old.Holds);
    return Added.Where.covers(Old.Where);
  });
  Added.Id = World.nextId();
  Added.FromClobber = false;
  Held.Cells.push_back(Added);
  for (const Value &Address : Lost)
    escape(Address);
  if (Escaped.isOpaque(In))
    Escaped.add(In, {.Where = Place::bytes(), .Since = Added.Id});
  if (Added.Ty && (Added.Holds.Kind >= Value::Pointer || Added.Holds.Owner))
    if (std::optional<Audience> To = Escaped.audience(In, Added.Where))
      escape(Added.Holds, *To, !Added.Ty->ConstTarget);
}

void Memory::remember(const Object &In, const Cell &Added) {
  // Room for the passes that are followed of a few loops.
  constexpr size_t MaxStores = 48;
  bool IsCollection =
      In.Kind == Object::Heap || In.Kind == Object::Storage ||
      (In.Ty && In.Ty->isAggregate() && In.Kind != Object::Temporary);
  const ir::Type *Held = Added.Ty && Added.Ty->is(TypeKind::Pointer)
                             ? Added.Ty->Element
                             : Added.Ty;
  bool MayBeHandle = Held ? Held->Handle != ir::HandleKind::None ||
                                Added.Holds.is(Value::Handle)
                          : Added.Fill.Kind >= Filler::Input;
  // Bytes that are no member's may be part of a handle.
  bool IsRaw = Added.Ty && !Added.Where.Member && Added.Where.At >= 0 &&
               Added.Ty->is(TypeKind::Integer) && Histories.contains(&In) &&
               In.Kind != Object::Storage;
  if (!IsCollection || !(MayBeHandle || IsRaw))
    return;
  History &Past = Histories[&In];
  Past.IsTruncated |= Past.Stores.size() == MaxStores;
  if (!Past.IsTruncated)
    Past.Stores.push_back(Added);
}

bool Memory::isHeld(const Object &Handle, std::optional<TypeKind> As) const {
  bool Found = false;
  SharedMap<Contents>::compare(
      Now.Objects, {}, [&](const Contents *Held, const Contents *) {
        for (const Cell &C : Held->Cells)
          forEachLeaf(C.Holds, [&](const Value &One) {
            Found |= One.object() == &Handle && (!As || C.Ty->is(*As));
          });
      });
  return Found;
}

void Memory::write(Object &In, const Place &Where, const ir::Type &Ty,
                   Value New, std::optional<Place> Array) {
  assert(!Where.Anywhere && "a value needs an offset");
  Cell Added{.Where = Where, .Ty = &Ty, .Holds = New, .Array = Array};
  remember(In, Added);
  append(In, Added);
}

void Memory::fill(Object &In, const Place &Where, Filler::FillerKind Kind,
                  Provenance From) {
  remember(In, {.Where = Where, .Fill = {Kind}});
  if (Kind == Filler::Forgotten)
    return widen(In, Where, From);
  append(In, {.Where = Where, .Fill = World.filler(Kind, From)});
}

void Memory::widen(Object &In, const Place &Where, Provenance From) {
  // What was read from there may be what stays there.
  if (!Reveals.empty())
    forEachHeld({&In, Where}, [&](const Value &Held, const ir::Type &) {
      if (Held.object())
        World.Lost.push_back(Held);
    });
  append(In, {.Where = Where, .Fill = World.filler(Filler::Forgotten, From)});
}

void Memory::forEachHeld(
    const Region &Part,
    llvm::function_ref<void(const Value &, const ir::Type &)> Visit) {
  auto VisitRevealed = [&](unsigned FillId) {
    auto Found = Reveals.find(FillId);
    if (Found == Reveals.end())
      return;
    Work += Found->second.size() / 4;
    for (const Revealed &One : Found->second)
      if (!Part.Where.Member || !One.Member ||
          Place::anywhere(*One.Member).mayOverlap(Part.Where))
        Visit(One.Holds, *One.Ty);
  };
  ++Work;
  for (const Cell &C : llvm::reverse(cells(*Part.In))) {
    if (!C.Where.mayOverlap(Part.Where))
      continue;
    if (C.Ty && (C.Holds.Kind >= Value::Pointer || C.Holds.Owner))
      Visit(C.Holds, *C.Ty);
    VisitRevealed(C.Ty ? C.Id : C.Fill.Id);
    if (C.Where.covers(Part.Where))
      return;
  }
  VisitRevealed(Part.In->Default.Id);
}

void Memory::escape(const Region &Part, Audience To, bool Writable) {
  llvm::SmallVector<std::pair<Region, bool>> Work{{Part, Writable}};
  llvm::SmallDenseSet<std::tuple<const Object *, int64_t, unsigned>, 8> Seen;
  while (!Work.empty()) {
    auto [Next, MayWrite] = Work.pop_back_val();
    Object &Target = *Next.In;
    if (Target.Kind == Object::Literal || Target.Kind == Object::Device ||
        !Seen.insert(
                 {&Target, Next.Where.At, MayWrite + 2 * Next.Where.Anywhere})
             .second)
      continue;
    // A constant handle still lets its object be used.
    bool IsHandle = Next.Where.Low == FirstSlot;
    Target.Stored |= IsHandle;
    Escaped.add(Target, {Next.Where, Next.Element, World.nextId(), To,
                         MayWrite || IsHandle});
    forEachHeld(Next, [&, MayWrite = MayWrite](const Value &Held,
                                               const ir::Type &Ty) {
      // The elements of a constant container are constant too.
      bool Inner = !Ty.ConstTarget && (MayWrite || !Ty.ownsStorage());
      forEachLeaf(Held, [&](const Value &One) {
        if (One.object())
          Work.emplace_back(Region::of(One), Inner);
        if (One.Owner)
          Work.emplace_back(Region{One.Owner, Place::bytesAndSlots()}, true);
      });
    });
  }
}

void Memory::escape(const Value &V, Audience To, bool Writable) {
  forEachLeaf(V, [&](const Value &One) {
    if (One.object())
      escape(Region::of(One), To, Writable);
    if (One.Owner)
      escape(Region{One.Owner, Place::bytesAndSlots()}, To, /*Writable=*/true);
  });
}

void Memory::clobber(Audience Reach) {
  for (const Value &Address : std::exchange(World.Lost, {}))
    escape(Address);
  std::fill_n(Now.Clobbered.begin(), static_cast<size_t>(Reach) + 1,
              World.nextId());
}

void Memory::copy(const Value &To, const Value &From, uint64_t Size) {
  To.Target->Duplicated |= From.Target->Duplicated;
  Place Target = Place::of(To, Size), Source = Place::of(From, Size);
  if (Target.Size != Source.Size) {
    escape(From, Audience::Anyone, /*Writable=*/false);
    return fill(*To.Target, Target, Filler::Forgotten);
  }
  if (llvm::any_of(Escaped.of(*From.Target), [&](const Escape &Part) {
        return clobbered(Now, *From.Target, Part);
      }))
    edit(Now, *From.Target);
  int64_t Shift = Target.At - Source.At;
  Filler Under = From.Target->Default;
  llvm::SmallVector<Cell> Copied;
  for (const Cell &C : cells(*From.Target)) {
    if (!C.Where.mayOverlap(Source))
      continue;
    if (C.Where.Anywhere ||
        (C.Where.Base == Source.Base && Source.covers(C.Where))) {
      Copied.push_back(C);
      continue;
    }
    bool Whole = !C.Ty && C.Where.covers(Source);
    Under = Whole ? C.Fill : World.filler(Filler::Forgotten, C.Fill.From);
    Copied.push_back(C);
    for (const Cell &Hidden : Copied)
      if (Hidden.Holds.Kind >= Value::Pointer)
        World.Lost.push_back(Hidden.Holds);
    Copied.clear();
  }
  bool Stale = Under.Kind <= Filler::Zero &&
               !Now.Objects.find(From.Target->Id) &&
               From.Target->Kind != Object::Global;
  if (Stale || (Under.Kind > Filler::Zero && Source.Base != Target.Base))
    Under = World.filler(Stale ? Filler::Forgotten : Under.Kind);
  Under.Bias -= Shift;
  remember(*To.Target, {.Where = Target, .Fill = Under});
  append(*To.Target, {.Where = Target, .Fill = Under});
  for (Cell &C : Copied) {
    if (C.Where.Anywhere) {
      remember(*To.Target, C);
      append(*To.Target, C);
      continue;
    }
    Place Moved =
        Place::span(C.Where.At + Shift, C.Where.At + Shift + C.Where.Size);
    if (Target.Base)
      Moved = {Target.Base, Moved.At, Moved.Size, Target.Low, Target.High};
    Moved.Member = C.Where.Member;
    C.Where = Moved;
    C.Fill.Bias -= Shift;
    C.Array.reset();
    markStored(C.Holds);
    remember(*To.Target, C);
    append(*To.Target, C);
  }
}

Value Memory::get(const Object &In, Slot Which) {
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

Contents Memory::merge(Object &Of, State &Other, Condition IsMine) {
  for (State *Side : {&Now, &Other})
    if (llvm::any_of(Escaped.of(Of), [&](const Escape &Part) {
          return clobbered(*Side, Of, Part);
        }))
      edit(*Side, Of);
  llvm::ArrayRef<Cell> Mine = cells(Now, Of), Theirs = cells(Other, Of);
  llvm::SmallDenseMap<unsigned, unsigned, 16> Holders;
  for (llvm::ArrayRef<Cell> Side : {Mine, Theirs})
    for (const Cell &C : Side)
      ++Holders[C.Id];
  Work += Holders.size();
  Contents Merged{.Of = &Of, .AsOf = World.nextId()};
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
      Joined.FromClobber = false;
      if (Ranges) {
        auto A = find(Now, Of, C.Where), B = find(Other, Of, C.Where);
        auto Is = [](const auto &Found, Filler::FillerKind Kind) {
          const auto *Fill = std::get_if<Filler>(&Found);
          return Fill && Fill->Kind == Kind;
        };
        bool OverUnset =
            Is(A, Filler::Uninitialized) || Is(B, Filler::Uninitialized);
        if (!OverUnset || C.Fill.Kind != Filler::Input)
          Joined.Fill = World.filler(Filler::Forgotten, C.Fill.From);
      } else {
        Joined.Holds = World.choose(IsMine, read(Now, Of, C.Where, *C.Ty),
                                    read(Other, Of, C.Where, *C.Ty));
      }
      // The other side's value is within the same reach.
      if (std::optional<Audience> To = Escaped.audience(Of, C.Where);
          To && C.Ty)
        escape(Joined.Holds, *To, !C.Ty->ConstTarget);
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
  llvm::SmallVector<Object *, 8> Differing;
  llvm::SmallVector<Contents, 4> Updates;
  SharedMap<Contents>::compare(
      Now.Objects, Other.Objects,
      [&](const Contents *Mine, const Contents *Theirs) {
        Object &Of = *(Mine ? Mine : Theirs)->Of;
        ++Work;
        // What only one side made does not exist on the other.
        if ((Mine && Theirs) || !isOwn(Of) || Of.Initial)
          Differing.push_back(&Of);
        else if (Theirs)
          Updates.push_back(*Theirs);
      });
  for (Object *Of : Differing)
    Updates.push_back(merge(*Of, Other, IsMine));
  for (auto [Mine, Theirs] : llvm::zip(Now.Clobbered, Other.Clobbered))
    Mine = std::max(Mine, Theirs);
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
                                   if (!Old.contains(C.Id) && !C.FromClobber)
                                     Visit(*After->Of, C);
                               });
}

} // namespace ocltidy::eval
