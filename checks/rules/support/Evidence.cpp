#include "checks/rules/support/Evidence.h"
#include "checks/ir/Spelling.h"
#include "checks/rules/support/Wording.h"

using ocltidy::symbolic::Symbol;
using ocltidy::symbolic::Term;

namespace ocltidy::rules {

/// Further uses of one buffer add no evidence, only time.
static constexpr size_t MaxUses = 48;

void View::cite(Claim &To) const {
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
  for (const Event *Call : Seen.Events)
    for (const Event *Buffer :
         {(*Call)[Role::Memory].Made, (*Call)[Role::Memory2].Made,
          Call->Does == Operation::SetArg ? Call->Pointee.Made : nullptr})
      if (Buffer && Uses[Buffer].size() < MaxUses)
        Uses[Buffer].push_back(Call);
}

llvm::ArrayRef<const Event *> Evidence::usesOf(const Event &Creation) const {
  auto Found = Uses.find(&Creation);
  return Found == Uses.end() ? llvm::ArrayRef<const Event *>() : Found->second;
}

llvm::ArrayRef<analysis::ElementUse> Evidence::elementUses(Quantity Q) const {
  auto Found = Seen.Uses.find(Q.get());
  return Found == Seen.Uses.end() ? llvm::ArrayRef<analysis::ElementUse>()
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

void Evidence::addBufferViews(const Event &Call, const Event &Buffer,
                              llvm::SmallVectorImpl<View> &Views) const {
  if (&Buffer != &Call) {
    addHost(View::OtherHost, Buffer, Buffer.Host, Views);
    Quantity Size = Buffer[Role::Size].quantity();
    if (const Symbol *Factor = sizeOfFactor(Size); Factor && Factor->Subject) {
      const ir::Type *Element = Factor->Subject;
      Quantity Count = divideExactly(Size, Factor->Self);
      for (; Element->is(TypeKind::Array); Element = Element->Element)
        Count = Count * static_cast<int64_t>(Element->Count);
      if (Element->Kind <= TypeKind::Record && !Element->isPointer())
        Views.push_back({View::Creation, Element, Count, &Buffer});
    }
  }
  for (const Event *Use : usesOf(Buffer)) {
    if (Use->Does == Operation::SetArg)
      addParameter(*Use, Views);
    else if (Use != &Call && Use->Does != Operation::Unmap)
      addHost(View::OtherHost, *Use, Use->Host, Views);
  }
}

llvm::SmallVector<View> Evidence::views(const Event &Call,
                                        const Event *Buffer) const {
  llvm::SmallVector<View> Views;
  addHost(View::OwnHost, Call, Call.Host, Views);
  addHost(View::OwnHost, Call, Call.Host2, Views);
  if (isLocalArgument(Call))
    addParameter(Call, Views);
  if (Buffer && Buffer->createsBuffer())
    addBufferViews(Call, *Buffer, Views);
  return Views;
}

llvm::SmallVector<View> Evidence::views(const Event &Call) const {
  llvm::SmallVector<View> Views =
      views(Call, Call.createsBuffer() ? &Call : nullptr);
  for (Role Side : {Role::Memory, Role::Memory2})
    if (const Event *Buffer = Call[Side].Made;
        Buffer && Buffer->createsBuffer())
      addBufferViews(Call, *Buffer, Views);
  return Views;
}

Blame Evidence::blameCount(const Event &Call, const Operand &Given,
                           const Frame *In) const {
  const Operand &Pointer = Call[Role::Host];
  const ir::Type *Written =
      Pointer ? ir::withoutCasts(*Pointer.At->At).Ty->Element : nullptr;
  bool OthersGiveBytes = llvm::any_of(Seen.Events, [&](const Event *Other) {
    return Other->Call->At == Call.Call->At &&
           llvm::any_of(Other->Operands, [&](const auto &Entry) {
             return Entry.second.Name == Given.Name &&
                    sizeOfFactor(Entry.second.quantity());
           });
  });
  return blame(Given, Written && Written->Size > 1 && !OthersGiveBytes
                          ? Call.Call->In
                          : In);
}

static const ir::Type &scalarOf(const ir::Type &Ty) {
  return Ty.is(TypeKind::Vector) ? *Ty.Element : Ty;
}

const View *commonElement(llvm::ArrayRef<View> Views) {
  const View *Smallest = nullptr;
  for (const View &Said : Views)
    if (!Smallest || Said.Element->Size < Smallest->Element->Size)
      Smallest = &Said;
  bool Agree = Smallest && llvm::all_of(Views, [&](const View &Said) {
                 return Said.Element->Size == Smallest->Element->Size ||
                        scalarOf(*Said.Element).Size == Smallest->Element->Size;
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
