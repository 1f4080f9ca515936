#include "checks/models/Transplant.h"

namespace ocltidy::models {

Transplant Transplant::reversed(Knowledge &Origin) const {
  assert(&Origin == &From && "that is not where the copies came from");
  Transplant Back(To, Origin);
  for (auto [Original, Copy] : Symbols)
    Back.Symbols[Copy] = Original;
  // Origin owns them, and is ours to change.
  for (auto [Original, Copy] : Objects)
    Back.Objects[Copy] = const_cast<Object *>(Original);
  return Back;
}

Quantity Transplant::copy(Quantity Q) {
  return Q ? To.World.Math.adopt(Q, Symbols, To.World.Strings) : Q;
}

const eval::Text *Transplant::copy(const eval::Text *Characters) {
  if (!Characters)
    return nullptr;
  llvm::SmallVector<eval::Piece> Pieces(Characters->Pieces);
  // The text of a literal, which may be long, lies in the IR.
  for (eval::Piece &Part : Pieces)
    if (!Part.Origin || Part.Text.data() != Part.Origin->Text.data())
      Part.Text = To.World.Strings.save(Part.Text);
  return To.World.make(eval::Text{llvm::ArrayRef(Pieces).copy(To.World.Arena)});
}

const Frame *Transplant::copy(const Frame *Call) {
  if (!Call || Frames.contains(Call))
    return Frames.lookup(Call);
  Frame Made = *Call;
  Made.Caller = copy(Call->Caller);
  return Frames[Call] = To.World.make(Made);
}

const Site *Transplant::copy(const Site *At) {
  // A value may have been passed on many times, so this does not recurse.
  llvm::SmallVector<const Site *> Missing;
  for (const Site *Step = At; Step && !Sites.contains(Step); Step = Step->From)
    Missing.push_back(Step);
  for (const Site *Step : llvm::reverse(Missing)) {
    Site Made{Step->At, copy(Step->In), Sites.lookup(Step->From)};
    Sites[Step] = To.World.make(Made);
  }
  return Sites.lookup(At);
}

const eval::Contents *Transplant::copy(const eval::Contents *Held, Object &Of) {
  if (!Held)
    return nullptr;
  eval::Contents Made{&Of};
  for (const eval::Cell &Old : Held->Cells)
    if (Old.Ty && !Old.Where.Base)
      Made.Cells.push_back(
          {To.World.nextId(), Old.Where, Old.Ty, copy(Old.Holds)});
  return To.World.keep(std::move(Made));
}

Object *Transplant::copy(const Object *Original) {
  if (!Original || Objects.contains(Original))
    return Objects.lookup(Original);
  Object &Made = To.World.object({.Kind = Original->Kind,
                                  .HandleKind = Original->HandleKind,
                                  .Stored = true,
                                  .Recalled = true,
                                  .Name = To.World.Strings.save(Original->Name),
                                  .Ty = Original->Ty,
                                  .Bytes = copy(Original->Bytes),
                                  .Declared = Original->Declared,
                                  .MadeIn = copy(Original->MadeIn),
                                  .Default = {.Kind = Original->Default.Kind,
                                              .From = Original->Default.From}});
  Objects[Original] = &Made;
  if (Original->Kind != Object::Global)
    Made.Initial =
        copy(Original->Snapshot ? Original->Snapshot : Original->Initial, Made);
  if (const Event *Creation = From.Creations.lookup(Original))
    copyCreation(*Creation, Made);
  if (const auto *Built = From.BuiltWith.find(Original);
      Built != From.BuiltWith.end())
    To.BuiltWith[&Made] = copy(Built->second);
  return &Made;
}

Operand Transplant::copy(const Operand &Given) {
  Value V = copy(Given.V);
  return {V, copy(Given.At), To.World.Strings.save(Given.Name), To.creation(V),
          copy(Given.Within)};
}

HostData Transplant::copy(HostData Data) {
  Data.In = copy(Data.In);
  Data.Offset = copy(Data.Offset);
  Data.Bytes = copy(Data.Bytes);
  return Data;
}

/// The path to the call is left behind: it is about another run's inputs.
void Transplant::copyCreation(const Event &Original, Object &Made) {
  Event &Call =
      To.Events.emplace_back(Event{.Does = Original.Does,
                                   .Api = Original.Api,
                                   .Call = copy(Original.Call),
                                   .Reached = To.World.emptyState().Reached,
                                   .PointerSize = Original.PointerSize,
                                   .Host = copy(Original.Host),
                                   .ImageType = Original.ImageType,
                                   .MipLevels = Original.MipLevels,
                                   .ChannelOrder = Original.ChannelOrder,
                                   .ChannelType = Original.ChannelType,
                                   .PixelSize = Original.PixelSize,
                                   .RegionType = Original.RegionType,
                                   .Source = copy(Original.Source),
                                   .Kernel = Original.Kernel});
  (Made.HandleKind == ir::HandleKind::Event ? Call.Completion : Call.Result) =
      &Made;
  To.Creations[&Made] = &Call;
  for (const auto &[Is, Given] : Original.Operands)
    Call.Operands[Is] = copy(Given);
}

Value Transplant::copy(const Value &V) {
  Value Made = V;
  Made.Q = copy(V.Q);
  Made.MemberOffset = copy(V.MemberOffset);
  Made.From = copy(V.From);
  Made.SizeOf = copy(V.SizeOf);
  Made.Owner = nullptr;
  switch (V.Kind) {
  case Value::Pointer:
  case Value::Handle:
    Made.Target = copy(V.Target);
    return Made;
  case Value::String:
    Made.Characters = copy(V.Characters);
    return Made;
  case Value::Either: {
    eval::Condition If =
        To.World.Math.condition(copy(V.Arms->If.Q), V.Arms->If.Is);
    Value Then = copy(V.Arms->Then);
    return To.World.choose(If, Then, copy(V.Arms->Else));
  }
  case Value::Token:
    return {};
  case Value::Integer:
    if (Value Kernel = From.kernelInSlot(V);
        Kernel.object() && Made.Q.asSymbol()) {
      Kernel = copy(Kernel);
      To.SlotKernels[Made.Q.asSymbol()] = Kernel;
    }
    return Made;
  default:
    return Made;
  }
}

} // namespace ocltidy::models
