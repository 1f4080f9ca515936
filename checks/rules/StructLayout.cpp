// opencl-struct-layout: the host and the kernel disagree about a record.

#include "checks/ir/Spelling.h"
#include "checks/rules/Rule.h"

namespace ocltidy::rules {
namespace {

struct Difference {
  const ir::Field *Host, *Kernel;
  std::string Name;
  uint64_t HostOffset, KernelOffset;
};

struct DifferentLayouts {
  const ir::Type &Host, &Kernel;
  const std::optional<Difference> &Field;

  std::string message() const {
    return !Field ? say("'{0}' takes {1} on the host but {2} in the kernel",
                        Host.Name, bytes(Host.Size), Kernel.Size)
           : Field->HostOffset != Field->KernelOffset
               ? say("field '{0}' of '{1}' is at offset {2} on the host but "
                     "{3} "
                     "in the kernel",
                     Field->Name, Host.Name, Field->HostOffset,
                     Field->KernelOffset)
               : say("field '{0}' of '{1}' at offset {2} takes {3} on the host "
                     "but {4} in the kernel",
                     Field->Name, Host.Name, Field->HostOffset,
                     bytes(Field->Host->Ty->Size), Field->Kernel->Ty->Size);
  }
  Mistake mistake() const { return MismatchedLayout{}; }
};

using FieldPairs =
    llvm::SmallVector<std::pair<const ir::Field *, const ir::Field *>>;

} // namespace

/// By name where all names are there; padding members make positions differ.
static FieldPairs pairFields(const ir::Type &Host, const ir::Type &Kernel) {
  FieldPairs Pairs;
  for (const ir::Field *Wanted : Kernel.Fields)
    for (const ir::Field *Given : Host.Fields)
      if (Given->Name == Wanted->Name && !Given->Name.empty())
        Pairs.emplace_back(Given, Wanted);
  if (Pairs.size() == Kernel.Fields.size() ||
      Host.Fields.size() != Kernel.Fields.size())
    return Pairs;
  Pairs.clear();
  for (auto [Given, Wanted] : llvm::zip(Host.Fields, Kernel.Fields))
    Pairs.emplace_back(Given, Wanted);
  return Pairs;
}

static bool isUsed(const ir::Field &Member, const KernelInfo &Kernel) {
  bool Found = false;
  for (const program::FunctionInfo &Function :
       Kernel.Program->Linked->functions())
    ir::walk(*Function.Code->Body, [&](const ir::Node &Part) {
      Found |= Part.Member == &Member ||
               (Part.is(ir::Op::InitList) &&
                llvm::is_contained(Part.Ty->Fields, &Member));
    });
  return Found;
}

static std::optional<Difference> firstDifference(const ir::Type &Host,
                                                 const ir::Type &Kernel,
                                                 const KernelInfo &User) {
  if (!Host.is(TypeKind::Record) || !Kernel.is(TypeKind::Record) ||
      Host.Irregular || Kernel.Irregular)
    return std::nullopt;
  for (auto [Given, Wanted] : pairFields(Host, Kernel)) {
    bool WidthDiffers = isScalar(*Given->Ty) && isScalar(*Wanted->Ty) &&
                        Given->Ty->Size != Wanted->Ty->Size;
    // Padding is there to differ.
    if ((Given->Offset != Wanted->Offset || WidthDiffers) &&
        (Host.Size != Kernel.Size || ((Given->Name == Wanted->Name ||
                                       Given->Ty->Size == Wanted->Ty->Size) &&
                                      isUsed(*Wanted, User))))
      return Difference{Given, Wanted, Wanted->Name.str(), Given->Offset,
                        Wanted->Offset};
    if (std::optional<Difference> Inner =
            firstDifference(*Given->Ty, *Wanted->Ty, User)) {
      Inner->Name.insert(0, Wanted->Name.str() + ".");
      Inner->HostOffset += Given->Offset;
      Inner->KernelOffset += Wanted->Offset;
      return Inner;
    }
  }
  return std::nullopt;
}

/// The one record type that the host gives for the argument, or null.
static const ir::Type *hostRecord(Context &Check, const Event &SetArg) {
  if (!SetArg.parameter()->Ty->isPointer())
    return SetArg.Host.Element;
  const ir::Type *Found = nullptr;
  for (const View &Stated : Check.Data.views(SetArg, &SetArg.Pointee)) {
    if (Stated.From == View::Kernel || Stated.Call == &SetArg)
      continue;
    if (Found && Found->Size != Stated.Element->Size)
      return nullptr;
    if (!Found || Found->Fields.empty())
      Found = Stated.Element;
  }
  return Found;
}

/// The part of \p Whole that stands for \p Other, if it is a block of such.
static const ir::Type *unitOf(const ir::Type *Whole, const ir::Type &Other) {
  bool IsBlock = Whole->Fields.size() > 1 &&
                 llvm::all_of(Whole->Fields, [&](const ir::Field *Member) {
                   return Member->Ty->is(TypeKind::Record) &&
                          Member->Ty->Size == Other.Size;
                 });
  return IsBlock ? Whole->Fields.front()->Ty : Whole;
}

static bool endsInOpenArray(const ir::Type &Record) {
  return !Record.Fields.empty() &&
         Record.Fields.back()->Ty->is(TypeKind::Array) &&
         Record.Fields.back()->Ty->Count <= 1;
}

/// Whether it matters that two records whose fields agree differ in size.
static bool sizeMatters(const Event &SetArg, const ir::Type &Host,
                        const ir::Type &Kernel) {
  // A record with no member in common may be a block of the other's.
  bool Nests = Host.Size % Kernel.Size == 0 || Kernel.Size % Host.Size == 0;
  if (Host.Size == Kernel.Size || (Nests && pairFields(Host, Kernel).empty()) ||
      endsInOpenArray(Host) || endsInOpenArray(Kernel))
    return false;
  if (!SetArg.parameter()->Ty->isPointer())
    return SetArg[Role::Size].constant() != static_cast<int64_t>(Kernel.Size);
  // A single record has no stride.
  const Event *Buffer = SetArg.passedBuffer();
  return !Buffer || Host.Size < Kernel.Size ||
         (*Buffer)[Role::Size].constant() != static_cast<int64_t>(Host.Size);
}

void checkStructLayout(Context &Check) {
  for (const Event &Call : Check.calls()) {
    const ir::Variable *Param =
        Call.Does == Operation::SetArg ? Call.parameter() : nullptr;
    const ir::Type *Kernel = !Param                   ? nullptr
                             : Param->Ty->isPointer() ? Param->Ty->Element
                                                      : Param->Ty;
    if (!Kernel || !Kernel->is(TypeKind::Record) || Kernel->Uncertain ||
        Kernel->Size == 0)
      continue;
    const ir::Type *Host = hostRecord(Check, Call);
    if (!Host || !Host->is(TypeKind::Record) || Host->Size == 0)
      continue;
    if (Param->Ty->isPointer()) {
      Host = unitOf(Host, *Kernel);
      Kernel = unitOf(Kernel, *Host);
    }
    std::optional<Difference> Field =
        firstDifference(*Host, *Kernel, *Call.Kernel);
    if (!Field && !sizeMatters(Call, *Host, *Kernel))
      continue;
    Check
        .report(Call, blame(Call[Role::Host]),
                DifferentLayouts{*Host, *Kernel, Field})
        .note(Field ? Field->Host->Loc : Host->Loc,
              say("the host's record takes {0}", bytes(Host->Size)))
        .note(*Call.Kernel, Field ? Field->Kernel->Loc : Kernel->Loc,
              say("the record of {0} takes {1}", parameterOf(Call),
                  bytes(Kernel->Size)))
        .explainedBy(Call.passedBuffer())
        .arisesAt(Call, {}, Host);
  }
}

} // namespace ocltidy::rules
