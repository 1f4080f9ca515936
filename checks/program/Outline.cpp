#include "checks/program/Outline.h"
#include "checks/ir/ByteStream.h"
#include "checks/ir/Spelling.h"
#include "checks/program/UseScanner.h"
#include "llvm/Support/xxhash.h"

using llvm::StringRef;
using ocltidy::ir::HandleKind;
using ocltidy::ir::Op;
using ocltidy::ir::TypeKind;

namespace ocltidy::program {

/// From a parameter to a member of a member: enough for `this->device.queue`.
static constexpr unsigned HandleSearchDepth = 5;

/// Whether \p Store keeps the number that a function returns for a name, as one
/// does that puts kernels in a table.
static bool mayStoreSlot(const ir::Node &Store) {
  if (!Store.is(Op::Assign) || !Store[0].Ty->is(TypeKind::Integer))
    return false;
  const ir::Node &Call = ir::withoutCasts(Store[1]);
  return Call.is(Op::Call) && !Call.Target->Library &&
         llvm::any_of(Call.Operands, [](const ir::Node *Arg) {
           const ir::Node &Given = ir::withoutCasts(*Arg);
           return (Given.is(Op::Decay) ? Given[0] : Given).is(Op::String);
         });
}

namespace {

class Outliner : public UseScanner {
public:
  explicit Outliner(const ir::Module &Module);

  Outline Result;

private:
  void add(Definition Made, const auto &Code, const ir::Node *Tree);
  Reference &refer(Reference::Kind Is, StringRef Key, StringRef Name = "");
  Mention &mention(StringRef Key);
  void findTests(const ir::Node &Code, bool IsGivenToOpenCL);
  bool leadsToHandle(const ir::Type &Ty, unsigned Depth);

  const api::Function *called(const ir::Node &Call) override;
  void calledBack(const ir::Node &Callable) override {
    for (StringRef Key : bodiesOf(Callable))
      refer(Reference::Kind::Call, Key);
  }
  void addressTaken(const ir::Node &Function) override {
    refer(Reference::Kind::Mention, Function.Target->Key,
          Function.Target->Name);
  }
  void destroyed(const ir::Type &Ty) override;
  void mentioned(const ir::Node &Place, bool MayWrite) override;
  void stored(StringRef Key, const ir::Node &Store) override {
    // An update gives another value each time.
    mention(Key).Use.join(
        {.Stores = static_cast<uint8_t>(1 + Store.is(Op::Update)),
         .Written = true});
    mention(Key).HoldsHandles |= mayStoreSlot(Store);
  }
  void exposed(StringRef Key) override { mention(Key).Use.Exposed = true; }
  void lent(StringRef Key, const ir::Node &, unsigned) override {
    mention(Key).Use.Lent = true;
  }

  Recogniser Apis;
  llvm::DenseMap<const ir::Callee *,
                 std::pair<const api::Function *, Reference::Api>>
      Recognised;
  llvm::DenseMap<const ir::Type *, BasicTeardown<StringRef>> Teardowns;
  llvm::DenseMap<std::pair<const ir::Type *, unsigned>, bool> HandleTypes;
  // Of the definition at hand.
  unsigned ParamCount = 0;
  llvm::DenseMap<std::pair<unsigned, const char *>, size_t> References;
  llvm::DenseMap<const char *, size_t> Mentions;
};

} // namespace

/// Tells apart the copies of a function that macros have made different.
static uint64_t hashMeaning(const ir::Node &Tree) {
  ir::ByteWriter Bytes;
  ir::walk(Tree, [&](const ir::Node &Part) {
    Bytes.number(static_cast<uint64_t>(Part.Kind));
    Bytes.signedNumber(Part.Value);
    Bytes.number(Part.Loc.Offset);
    Bytes.number(static_cast<uint64_t>(Part.Ty->Kind));
    Bytes.number(Part.Ty->Size);
    Bytes.number(Part.Member ? Part.Member->Offset : 0);
    // Each module has its own key for a constant in a header.
    Bytes.text(Part.Target           ? Part.Target->Name
               : Part.is(Op::Global) ? ir::unqualified(Part.Text)
                                     : Part.Text);
  });
  return llvm::xxh3_64bits(Bytes.bytes());
}

/// The parameter that \p Arg is, or is a multiple of.
static std::optional<unsigned> parameterIn(const ir::Node &Arg,
                                           unsigned ParamCount) {
  if (Arg.is(Op::Local))
    return Arg.Value < ParamCount ? std::optional<unsigned>(Arg.Value)
                                  : std::nullopt;
  if (Arg.is(Op::Cast) || Arg.is(Op::Load) ||
      (Arg.is(Op::Deref) && Arg.has(ir::Implicit)) || Arg.is(Op::Multiply))
    for (const ir::Node *Part : Arg.Operands)
      if (std::optional<unsigned> Found = parameterIn(*Part, ParamCount))
        return Found;
  return std::nullopt;
}

static bool holdsHandles(const ir::Type &Ty) {
  if (Ty.Handle == HandleKind::Memory || Ty.Handle == HandleKind::Kernel ||
      Ty.Handle == HandleKind::Program)
    return true;
  return (Ty.Element && !Ty.Element->is(TypeKind::Record) &&
          holdsHandles(*Ty.Element)) ||
         llvm::any_of(Ty.Arguments, [](const ir::Type *Held) {
           return Held->Handle != HandleKind::None;
         });
}

bool Outliner::leadsToHandle(const ir::Type &Ty, unsigned Depth) {
  if (Ty.Handle != HandleKind::None || Depth == 0)
    return Ty.Handle != HandleKind::None;
  if (auto Known = HandleTypes.find({&Ty, Depth}); Known != HandleTypes.end())
    return Known->second;
  auto Leads = [&](const ir::Type *Part) {
    return Part && leadsToHandle(*Part, Depth - 1);
  };
  bool Found = Leads(Ty.Element) || llvm::any_of(Ty.Arguments, Leads) ||
               llvm::any_of(Ty.Fields, [&](const ir::Field *Member) {
                 return Leads(Member->Ty);
               });
  return HandleTypes[{&Ty, Depth}] = Found;
}

// A module interns its text, so the address of a key stands for the key.
Reference &Outliner::refer(Reference::Kind Is, StringRef Key, StringRef Name) {
  std::vector<Reference> &All = Result.Definitions.back().References;
  auto [Slot, New] = References.try_emplace(
      {static_cast<unsigned>(Is), (Key.empty() ? Name : Key).data()},
      All.size());
  return New ? All.emplace_back(Reference{.Is = Is, .Key = Key, .Name = Name})
             : All[Slot->second];
}

Mention &Outliner::mention(StringRef Key) {
  std::vector<Mention> &All = Result.Definitions.back().Mentions;
  auto [Slot, New] = Mentions.try_emplace(Key.data(), All.size());
  return New ? All.emplace_back(Mention{{Key}}) : All[Slot->second];
}

const api::Function *Outliner::called(const ir::Node &Call) {
  using enum Reference::Api;
  using Kind = Reference::Kind;
  const ir::Callee &Callee = *Call.Target;
  auto [Slot, New] = Recognised.try_emplace(&Callee, nullptr, Never);
  auto &[Api, IsOpenCL] = Slot->second;
  if (New && (Api = Apis.recognise(Call, /*HasBody=*/false)))
    IsOpenCL = Callee.Library || Apis.recognise(Call, /*HasBody=*/true)
                   ? Always
                   : IfUndefined;
  for (const ir::Node *Arg : Call.Operands)
    for (StringRef Key : Arg->Ty->CallOperators)
      refer(Reference::Kind::Mention, Key);
  if (Callee.Standard && !Callee.Virtual)
    return nullptr;
  Reference &Made = Call.is(Op::IndirectCall)
                        ? refer(Kind::IndirectCall, "", Callee.Name)
                        : refer(Callee.Virtual ? Kind::VirtualCall : Kind::Call,
                                Callee.Key, Callee.Name);
  Made.IsOpenCL = std::max(Made.IsOpenCL, IsOpenCL);
  for (auto [Position, Arg] : llvm::enumerate(Call.arguments())) {
    size_t Index = Position + Callee.Constructor;
    std::optional<unsigned> From = parameterIn(*Arg, ParamCount);
    if (!From || *From >= 64 || Index >= 64 ||
        (Api && (Index >= Api->Params.size() ||
                 Api->Params[Index].Is == api::Role::None)))
      continue;
    Reference::Forward Passed{static_cast<uint8_t>(*From),
                              static_cast<uint8_t>(Index)};
    if (!llvm::is_contained(Made.Forwards, Passed))
      Made.Forwards.push_back(Passed);
  }
  return IsOpenCL == Always ? Api : nullptr;
}

void Outliner::destroyed(const ir::Type &Ty) {
  if (Ty.Kind < TypeKind::Array && Ty.Destructor.empty())
    return;
  auto [Slot, New] = Teardowns.try_emplace(&Ty);
  if (New)
    Slot->second = teardownOf(Ty);
  for (StringRef Key : Slot->second.Destructors)
    refer(Reference::Kind::Call, Key);
  for (StringRef Key : Ty.CallOperators)
    refer(Reference::Kind::Mention, Key);
  if (Ty.Owns != ir::Ownership::None && Ty.hasDeleter())
    for (StringRef Key : Ty.Arguments[1]->CallOperators)
      refer(Reference::Kind::Mention, Key);
}

void Outliner::mentioned(const ir::Node &Place, bool MayWrite) {
  if (Place.is(Op::Global))
    refer(Reference::Kind::Mention, Place.Text, ir::nameOf(Place));
  Mention &Made = mention(keyOf(Place));
  Made.Use.Written |= MayWrite;
  Made.HoldsHandles |= holdsHandles(*Place.Ty);
}

/// Any look at a handle but OpenCL's own may be a test of it.
void Outliner::findTests(const ir::Node &Code, bool IsGivenToOpenCL) {
  if (Code.isCall())
    IsGivenToOpenCL = Recognised.lookup(Code.Target).first;
  if ((Code.is(Op::Member) || Code.is(Op::Global)) && !IsGivenToOpenCL &&
      leadsToHandle(*Code.Ty, 1))
    mention(keyOf(Code)).Use.Tested = true;
  for (const ir::Node *Part :
       Code.Operands.drop_front(Code.is(Op::Assign) || Code.is(Op::Initialize)))
    findTests(*Part, IsGivenToOpenCL);
}

void Outliner::add(Definition Made, const auto &Code, const ir::Node *Tree) {
  References.clear();
  Mentions.clear();
  if (Tree)
    ir::walk(*Tree, [&](const ir::Node &) { ++Made.Size; });
  Result.Definitions.push_back(std::move(Made));
  scan(Code);
  if (Tree)
    findTests(*Tree, /*IsGivenToOpenCL=*/false);
}

Outliner::Outliner(const ir::Module &Module) {
  llvm::SetVector<StringRef> Files;
  Files.insert(Module.MainFile->Path);
  for (const ir::Function *Code : Module.Functions) {
    if (Code->Loc.In)
      Files.insert(Code->Loc.In->Path);
  }
  Result.Loaded = findLoadedSymbols(Module);
  for (const LoadedSymbol &Symbol : Result.Loaded)
    Apis.add(Symbol);
  Result.Files.assign(Files.begin(), Files.end());
  Result.KernelTexts = findKernelTexts(Module);
  auto Leads = [&](const ir::Type *Ty) {
    return leadsToHandle(*Ty, HandleSearchDepth);
  };
  for (const ir::Function *Code : Module.Functions) {
    ParamCount = Code->ParamCount;
    add({.Key = Code->Key,
         .Meaning = Code->Inline ? hashMeaning(*Code->Body) : 0,
         .Origin = Code->Loc.In ? llvm::xxh3_64bits(Code->Loc.In->Path) +
                                      Code->Loc.Offset
                                : 0,
         .Internal = Code->Internal,
         .Inline = Code->Inline,
         .Weak = Code->Weak,
         .PassesHandles = Leads(Code->Result) ||
                          llvm::any_of(Code->params(),
                                       [&](const ir::Variable &Param) {
                                         return Leads(Param.Ty);
                                       }),
         .Overrides = Code->Overrides},
        *Code, Code->Body);
  }
  ParamCount = 0;
  for (const ir::Global *Code : Module.Globals) {
    const ir::Location &Loc = Code->Declared.Loc;
    add({.Key = Code->Key,
         .Meaning = Code->Init ? hashMeaning(*Code->Init) : 0,
         .Origin = Loc.In ? llvm::xxh3_64bits(Loc.In->Path) + Loc.Offset : 0,
         .IsGlobal = true,
         .Internal = Code->Internal,
         // One that a header defines is the same in all who include that.
         .Inline = Loc.In != Module.MainFile},
        *Code, Code->Init);
  }
}

Outline outline(const ir::Module &Module) { return Outliner(Module).Result; }

} // namespace ocltidy::program
