#include "checks/rules/support/Evidence.h"
#include "checks/ir/Spelling.h"
#include "checks/rules/support/Wording.h"

using ocltidy::symbolic::Symbol;
using ocltidy::symbolic::Term;

namespace ocltidy::rules {

/// Further uses of one buffer add no evidence, only time.
static constexpr size_t MaxUses = 48;

void View::cite(Violation &To) const {
  if (From == Kernel) {
    To.note(*Call->Kernel, Call->parameter()->Loc,
            say("{0} points to '{1}'", parameterOf(*Call), Element->Name));
    return;
  }
  std::string Subject = Host ? "'" + Host->Name + "'" : nameOf(*Call);
  const ir::Location &At = !Host ? (*Call)[Role::Size].At->At->Loc
                           : Host->Declared.In
                               ? Host->Declared
                               : (*Call)[Role::Host].At->At->Loc;
  To.note(At, Count
                  ? say("{0} holds {1}", Subject, elements(Count, *Element))
                  : say("{0} holds elements of '{1}'", Subject, Element->Name));
}

const Frame *View::frame() const {
  if (Host)
    return Host->In ? Host->In->MadeIn : nullptr;
  return From == Creation ? blame((*Call)[Role::Size]).Reported->In : nullptr;
}

Evidence::Evidence(const Trace &Seen) : Seen(Seen) {
  for (const Event *Call : Seen.Events) {
    for (const Operand *Buffer :
         {&(*Call)[Role::Memory], &(*Call)[Role::Memory2], &Call->Pointee})
      if (const eval::Object *Handle = Buffer->V.object();
          Handle && Call->Does != Operation::Query &&
          Uses[Handle].size() < MaxUses)
        Uses[Handle].push_back(Call);
    for (const auto &[Is, Given] : Call->Operands)
      if (sizeOfFactor(Given.quantity()))
        GetsBytes.insert({Call->Call->At, Given.Name});
  }
}

llvm::ArrayRef<const Event *>
Evidence::usesOf(const eval::Object *Buffer) const {
  auto Found = Uses.find(Buffer);
  return Found == Uses.end() ? llvm::ArrayRef<const Event *>() : Found->second;
}

llvm::ArrayRef<trace::ElementUse> Evidence::elementUses(Quantity Q) const {
  auto Found = Seen.Uses.find(Q.get());
  return Found == Seen.Uses.end() ? llvm::ArrayRef<trace::ElementUse>()
                                  : Found->second;
}

static void addHost(View::Source From, const Event &Call, const HostData &Host,
                    llvm::SmallVectorImpl<View> &Views) {
  if (Host.Element)
    Views.push_back({From, Host.Element, Host.count(), &Call, &Host});
}

static void addParameter(const Event &SetArg,
                         llvm::SmallVectorImpl<View> &Views) {
  const ir::Variable *Param = SetArg.parameter();
  const ir::Type *Element = Param ? Param->Ty->Element : nullptr;
  if (Element && Param->Ty->isPointer() && Element->Size && !Element->Uncertain)
    Views.push_back({View::Kernel, Element, {}, &SetArg});
}

static void addCreation(const Event &Buffer,
                        llvm::SmallVectorImpl<View> &Views) {
  addHost(View::OtherHost, Buffer, Buffer.Host, Views);
  Quantity Size = Buffer[Role::Size].quantity();
  const Symbol *Factor = sizeOfFactor(Size);
  if (!Factor || !Factor->Subject)
    return;
  const ir::Type *Element = Factor->Subject;
  Quantity Count = divideExactly(Size, Factor->Self);
  for (; Element->is(TypeKind::Array); Element = Element->Element)
    Count = Count * static_cast<int64_t>(Element->Count);
  if (Element->Kind <= TypeKind::Record && !Element->isPointer())
    Views.push_back({View::Creation, Element, Count, &Buffer});
}

void Evidence::addUses(const Event &Call, const eval::Object *Buffer,
                       llvm::SmallVectorImpl<View> &Views) const {
  for (const Event *Use : usesOf(Buffer)) {
    if (Use->Does == Operation::SetArg) {
      addParameter(*Use, Views);
    } else if (Use != &Call && Use->Does != Operation::Unmap) {
      addHost(View::OtherHost, *Use, Use->Host, Views);
      addHost(View::OtherHost, *Use, Use->Yielded, Views);
    }
  }
}

llvm::SmallVector<View>
Evidence::views(const Event &Call,
                llvm::ArrayRef<const Operand *> Buffers) const {
  llvm::SmallVector<View> Views;
  for (const HostData *Own : {&Call.Host, &Call.Host2, &Call.Yielded})
    addHost(View::OwnHost, Call, *Own, Views);
  if (isLocalArgument(Call))
    addParameter(Call, Views);
  if (Call.createsBuffer())
    addUses(Call, Call.Result, Views);
  for (const Operand *Buffer : Buffers) {
    if (Buffer->Made ? !Buffer->Made->createsBuffer()
                     : Call.Api->Image && Buffer == &Call[Role::Memory])
      continue;
    if (Buffer->Made)
      addCreation(*Buffer->Made, Views);
    addUses(Call, Buffer->V.object(), Views);
  }
  return Views;
}

/// Whether \p Given is a parameter of a template that has other uses for it, as
/// a typed wrapper has for its count.
static bool isTypedWrappersCount(const Operand &Given) {
  const ir::Node &Read = ir::withoutCasts(*Given.At->At);
  const program::FunctionInfo *Wrapper = Given.At->In->Function;
  if (!Wrapper || !Wrapper->Code->Instantiated || !Read.is(ir::Op::Load) ||
      !Read[0].is(ir::Op::Local))
    return false;
  unsigned Uses = 0;
  ir::walk(*Wrapper->Code->Body, [&](const ir::Node &Part) {
    Uses += Part.is(ir::Op::Local) && Part.Value == Read[0].Value;
  });
  return Uses > 1;
}

Blame Evidence::blameCount(const Event &Call, const Operand &Given,
                           const Frame *In) const {
  const Operand &Pointer = Call[Role::Host];
  const ir::Type *Written =
      Pointer ? ir::withoutCasts(*Pointer.At->At).Ty->Element : nullptr;
  bool OthersGiveBytes = GetsBytes.contains({Call.Call->At, Given.Name});
  bool TakesElements =
      (Written && Written->Size > 1) || isTypedWrappersCount(Given);
  return blame(Given, TakesElements && !OthersGiveBytes ? Call.Call->In : In);
}

const View *commonElement(llvm::ArrayRef<View> Views) {
  const View *Smallest = nullptr;
  for (const View &Stated : Views)
    if (!Smallest || Stated.Element->Size < Smallest->Element->Size)
      Smallest = &Stated;
  bool Agree =
      Smallest && llvm::all_of(Views, [&](const View &Stated) {
        return Stated.Element->Size == Smallest->Element->Size ||
               scalarOf(*Stated.Element).Size == Smallest->Element->Size;
      });
  return Agree && Smallest->Element->Size > 1 ? Smallest : nullptr;
}

const Symbol *sizeOfFactor(Quantity Q) {
  if (!Q || Q.terms().empty())
    return nullptr;
  const Symbol *Found = nullptr;
  for (const Symbol *Factor : Q.terms().back().Factors)
    if (Factor->Kind == Symbol::SizeOf && (!Found || Found->Self.is(1)) &&
        divideExactly(Q, Factor->Self))
      Found = Factor;
  return Found;
}

bool lacksSizeOf(Quantity Q) {
  return llvm::all_of(Q.terms(), [](const Term &T) {
    return llvm::all_of(T.Factors, [](const Symbol *S) {
      return !(S->Traits & symbolic::HasSizeOf) ||
             (S->Kind == Symbol::Quotient && sizeOfFactor(S->Right) &&
              !S->Right.is(1));
    });
  });
}

bool hasLiteralFactor(Quantity Q, uint64_t Size) {
  return !Q.isLiteral() && llvm::all_of(Q.terms(), [&](const Term &T) {
    return T.Coefficient % static_cast<int64_t>(Size) == 0;
  });
}

bool expectsError(const Event &Call, api::ErrorCode Code) {
  bool Tested = false;
  ir::walk(*Call.Call->In->Function->Code->Body, [&](const ir::Node &Part) {
    if (!Part.is(ir::Op::Equal) && !Part.is(ir::Op::NotEqual))
      return;
    for (const ir::Node *Side : Part.Operands)
      if (const ir::Node &Bare = ir::withoutCasts(*Side);
          Bare.is(ir::Op::Subtract))
        Tested |= Bare[1].is(ir::Op::Integer) && -Bare[1].Value == Code;
  });
  return Tested;
}

bool isScalar(const ir::Type &Ty) {
  return Ty.is(TypeKind::Integer) || Ty.is(TypeKind::Real);
}

bool isLocalArgument(const Event &Call) {
  const ir::Variable *Param =
      Call.Does == Operation::SetArg ? Call.parameter() : nullptr;
  return Param && Param->Ty->Space == ir::AddressSpace::Local &&
         Call[Role::Host].V.isNull();
}

bool sizesData(const Event &Call) {
  return Call[Role::Size].quantity() && !Call[Role::HostEnd] &&
         Call.Does != Operation::Query &&
         (Call.Does != Operation::SetArg || isLocalArgument(Call));
}

} // namespace ocltidy::rules
