#include "checks/eval/StaticStorage.h"
#include "checks/eval/Evaluator.h"
#include "checks/ir/Spelling.h"
#include "llvm/Support/SaveAndRestore.h"

using ocltidy::ir::TypeKind;

namespace ocltidy::eval {

/// Whether \p Ty leads, through pointers and arrays, to characters.
static bool holdsCharacters(const ir::Type &Ty) {
  if (!Ty.isPointer() && !Ty.is(TypeKind::Array))
    return false;
  return Ty.Element->Size == 1 || holdsCharacters(*Ty.Element);
}

Object &StaticStorage::global(const GlobalInfo &Global) {
  if (Object *Known = Globals.lookup(&Global))
    return *Known;
  const ir::Global *Definition = Global.Definition;
  Object &Storage =
      *(Globals[&Global] = &World.object(
            {.Kind = Object::Global,
             .Name = ir::unqualified(Global.Key),
             .Ty = Definition ? Definition->Declared.Ty : nullptr,
             .Declared = Definition ? Definition->Declared.Loc : ir::Location(),
             .Default = {.Kind = Filler::Input, .From = Provenance::Caller},
             .AsGlobal = &Global}));
  if (Definition) {
    const program::StoreSites &Sites = Eval.Code.stores(Global.Key);
    // The API wants the address of a pointer to source text, and leaves it be.
    bool PointsToConstant = Storage.Ty->ConstTarget && Definition->Init;
    bool Untouched =
        Sites.Stores.empty() && (!Sites.Exposed || PointsToConstant);
    // Files that are not in view may set what they can name, but hardly a text
    // that is given where it is defined.
    bool IsText = Definition->Init && (Storage.Ty->is(TypeKind::Text) ||
                                       holdsCharacters(*Storage.Ty));
    if (Definition->Constant || (Untouched && IsText))
      Constants.insert(&Storage);
    bool IsNeverMade = Untouched && Storage.Ty->is(TypeKind::Handle);
    bool Starts = Root->isMain()
                      ? Definition->Internal || Definition->Init || IsNeverMade
                      : Untouched && Definition->Internal;
    if (isConstant(Storage) || Starts)
      initialiseGlobal(Storage, Global);
  }
  auto [Readers, Writers] = Eval.Summaries.Globals.of(Global, *Root);
  if (!isConstant(Storage))
    Mem.Escaped.add(
        Storage,
        {.Where = Place::bytes(), .Element = Storage.Ty, .To = Writers});
  if (!isConstant(Storage) || !Storage.Ty->is(TypeKind::Text))
    Mem.escape(Region{&Storage, Place::bytes(), Storage.Ty}, Readers,
               /*Writable=*/false);
  return Storage;
}

/// A global gets its value when it is first used, yet has it in all states.
void StaticStorage::initialiseGlobal(Object &Storage,
                                     const GlobalInfo &Global) {
  const ir::Global &Definition = *Global.Definition;
  if (!Definition.Init || Definition.Init->is(ir::Op::Nothing)) {
    if (!Definition.Constant)
      Storage.Default.Kind = Filler::Zero;
    return;
  }
  Activation Initialiser{.Call = World.make(Frame{.Home = Global.Home})};
  llvm::SaveAndRestore Initialising(Eval.Stack.Active, &Initialiser);
  llvm::SaveAndRestore Apart(Mem.Now, World.emptyState());
  size_t Temporaries = Eval.Destructors.temporaryCount();
  Eval.Expressions.initialise(World.pointerTo(Storage, Storage.Ty), *Storage.Ty,
                              *Definition.Init, Storage.Name, *Definition.Init);
  Eval.Destructors.dropTemporaries(Temporaries);
  SharedMap<Contents>::compare(
      Mem.Now.Objects, {}, [&](const Contents *Made, const Contents *) {
        Made->Of->Initial = World.keep({Made->Of, Made->Cells});
      });
}

Value StaticStorage::evaluateString(const ir::Node &E) {
  Object *&Storage = Literals[&E];
  if (!Storage) {
    Storage = &World.object({.Kind = Object::Literal,
                             .Ty = E.Ty,
                             .Declared = E.Loc,
                             .Default = {Filler::Input}});
    const Piece *Only = World.make(Piece{Piece::Literal, E.Text, &E});
    Cell First{.Id = World.nextId(),
               .Where = Place::span(0, 1),
               .Ty = &Memory::Character,
               .Holds = Value::of(Value::String, World.make(Text{{Only, 1}}))};
    Storage->Initial = World.keep({Storage, {First}});
  }
  return World.pointerTo(*Storage, E.Ty);
}

} // namespace ocltidy::eval
