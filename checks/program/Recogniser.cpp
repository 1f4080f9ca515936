#include "checks/program/Recogniser.h"
#include "checks/ir/Spelling.h"

using llvm::StringRef;
using ocltidy::ir::Op;

namespace ocltidy::program {

static const ir::Node &bare(const ir::Node &E) {
  bool Wraps = E.is(Op::Cast) || E.is(Op::Decay) || E.is(Op::AddressOf) ||
               E.is(Op::Deref);
  return Wraps ? bare(E[0]) : E;
}

/// \p Filled is what receives the result of \p Call, if anything does.
static std::optional<LoadedSymbol> loadedBy(const ir::Node &Call,
                                            StringRef Filled) {
  if (!Call.isCall())
    return std::nullopt;
  const api::Function *Api = nullptr;
  for (const ir::Node *Arg : Call.arguments()) {
    if (bare(*Arg).is(Op::String) && bare(*Arg).Text.starts_with("cl"))
      Api = api::findFunction(bare(*Arg).Text);
    else if (Filled.empty() && ir::withoutCasts(*Arg).is(Op::AddressOf))
      Filled = ir::nameOf(bare(*Arg));
  }
  if (!Api || Filled.empty())
    return std::nullopt;
  return LoadedSymbol{Filled, Api->Name};
}

std::vector<LoadedSymbol> findLoadedSymbols(const ir::Module &Module) {
  std::vector<LoadedSymbol> Found;
  auto Add = [&](const ir::Node &Call, StringRef Filled) {
    if (std::optional<LoadedSymbol> Symbol = loadedBy(Call, Filled))
      Found.push_back(*Symbol);
  };
  for (const ir::Global *Global : Module.Globals)
    if (Global->Init)
      Add(bare(*Global->Init), Global->Declared.Name);
  for (const ir::Function *Function : Module.Functions)
    ir::walk(*Function->Body, [&](const ir::Node &Part) {
      if (Part.is(Op::Assign) || Part.is(Op::Initialize))
        Add(bare(Part[1]), ir::nameOf(bare(Part[0])));
      else
        Add(Part.is(Op::Declare) ? bare(Part[0]) : Part,
            Part.is(Op::Declare) ? Part.Text : "");
    });
  return Found;
}

Recogniser::Recogniser(llvm::ArrayRef<api::Wrapper> Wrappers) {
  for (const api::Wrapper &Wrapper : Wrappers)
    (Wrapper.IsFallback ? Fallbacks : Described)[Wrapper.Name] =
        Wrapper.describe();
}

void Recogniser::add(const LoadedSymbol &Symbol) {
  const api::Function *Api = api::findFunction(Symbol.Function);
  auto [Slot, New] = Loaded.try_emplace(Symbol.Pointer, Api);
  if (!New && Slot->second != Api)
    Slot->second = nullptr;
}

const api::Function *Recogniser::findDisguised(StringRef Name) {
  auto [Slot, New] = Disguises.try_emplace(Name, nullptr);
  return New ? Slot->second = api::findDisguised(Name) : Slot->second;
}

const api::Function *Recogniser::findDescribed(const ir::Node &Call,
                                               bool HasBody) {
  const ir::Callee &Callee = *Call.Target;
  const bool HasObject = Callee.Method && !Call.is(Op::IndirectCall);
  auto Found = Described.find(Callee.Name);
  if (Found == Described.end()) {
    Found = Fallbacks.find(Callee.Name);
    // It was inferred from one body, and says nothing of an overload or an
    // override.
    if (Found == Fallbacks.end() || HasBody || Callee.Virtual ||
        Call.is(Op::IndirectCall) ||
        Found->second.Params.size() + HasObject != Callee.Params.size())
      return nullptr;
  }
  if (!HasObject)
    return &Found->second;
  api::Function &Shifted = LibraryCalls.emplace_back(Found->second);
  Shifted.Params.insert(Shifted.Params.begin(), api::Parameter());
  return &Shifted;
}

const api::Function *Recogniser::recognise(const ir::Node &Call, bool HasBody) {
  const ir::Callee &Callee = *Call.Target;
  if (const api::Function *Api = findDescribed(Call, HasBody))
    return Api;
  auto Fits = [&](const api::Function *Api) {
    return Api && api::hasSignatureOf(Callee, *Api);
  };
  if (const api::Function *Api =
          api::findFunction(Callee.Name, Callee.Params.size());
      Fits(Api))
    return Api;
  if (Call.is(Op::IndirectCall)) {
    for (const api::Function *Api :
         {Loaded.lookup(Callee.Name), findDisguised(Callee.Name),
          findDisguised(Callee.Key)})
      if (Fits(Api))
        return Api;
    return nullptr;
  }
  if (HasBody)
    return nullptr;
  if (Callee.Library)
    if (std::optional<api::Function> Api = api::describeLibraryCall(Callee))
      return &LibraryCalls.emplace_back(std::move(*Api));
  bool TakesHandle = llvm::any_of(Callee.Params, [](const ir::Variable &P) {
    return P.Ty->is(ir::TypeKind::Handle);
  });
  const api::Function *Api = TakesHandle ? findDisguised(Callee.Name) : nullptr;
  return Fits(Api) ? Api : nullptr;
}

} // namespace ocltidy::program
