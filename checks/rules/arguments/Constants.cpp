// Finds constants of the wrong family, and property lists of the wrong form.

#include "checks/api/Families.h"
#include "checks/api/InfoQueries.h"
#include "checks/ir/Spelling.h"
#include "checks/rules/arguments/Parts.h"

using llvm::StringRef;
using ocltidy::ir::Op;

namespace ocltidy::rules {

/// Adds the macros that \p E is, or joins with `|`.
static void addConstants(const ir::Node &E,
                         llvm::SmallVectorImpl<api::Constant> &Found) {
  const ir::Node &Bare = ir::withoutCasts(E);
  if (Bare.is(Op::BitOr)) {
    addConstants(Bare[0], Found);
    addConstants(Bare[1], Found);
  } else if (Bare.is(Op::Integer) && !Bare.Text.empty()) {
    Found.push_back({Bare.Text, Bare.Value});
  } else if (Bare.is(Op::ShiftLeft) && !Bare.Text.empty() &&
             Bare[0].Value == 1 && Bare[1].Value >= 0 && Bare[1].Value < 32) {
    Found.push_back({Bare.Text, int64_t{1} << Bare[1].Value});
  }
}

/// The type that the specification gives \p Named; empty if it is not its own.
static StringRef familyName(const api::Constant &Named) {
  if (const api::Family *Own = api::familyWith(Named.Name))
    return Own->Type;
  const api::InfoQuery *Query = api::findInfoQuery(Named.Value);
  return Query && Query->Name == Named.Name ? "query" : "";
}

static void checkFamily(Context &Check, const Event &Call, StringRef Parameter,
                        const Operand &Given) {
  const api::Family *Wanted =
      Given.constant() ? api::familyOf(Call.Api->Name, Parameter) : nullptr;
  if (!Wanted)
    return;
  llvm::SmallVector<api::Constant> Written;
  for (const Site *Step = Given.At; Step; Step = Step->From)
    addConstants(*Step->At, Written);
  for (const api::Constant &Named : Written) {
    StringRef Type = familyName(Named);
    if (Type.empty() || Type == Wanted->Type)
      continue;
    const auto *Meant = llvm::find_if(Wanted->Members, [&](const auto &One) {
      return One.Value == Named.Value;
    });
    bool HasMeaning = Meant != Wanted->Members.end();
    refuse(Check, Call, Given,
           {say("'{0}' takes a '{1}', but {2} is {3}", Given.Name, Wanted->Type,
                Named.Name,
                HasMeaning ? say("none, and there means {0}", Meant->Name)
                : Type == "query" ? "the name of a query"
                                  : say("a '{0}'", Type)),
            HasMeaning ? CL_SUCCESS : Wanted->Error,
            HasMeaning
                ? Mistake(Unreplayable{"the driver takes it for a valid flag"})
                : RefusedValue{Parameter, *Given.constant()}});
  }
}

static void checkQuery(Context &Check, const Event &Call) {
  const Operand &Name = Call[Role::QueryName];
  const api::InfoQuery *Query =
      Name.constant() ? api::findInfoQuery(*Name.constant()) : nullptr;
  // Two functions have answered the questions about a kernel's sub-groups.
  if (Query && !api::findInfoQuery(Call.Api->Name, Query->Value) &&
      !Query->Name.contains("SUB_GROUPS"))
    refuse(Check, Call, Name,
           {say("{0} is a query of '{1}', not of '{2}'", Query->Name,
                Query->Function, Call.Api->Name),
            CL_INVALID_VALUE, RefusedValue{"param_name", Query->Value}});
}

static void checkProperties(Context &Check, const Event &Call) {
  // The names of properties start far above any flag.
  constexpr int64_t FirstName = 0x900;
  const Operand &List = Call.propertyList();
  cl_int Error = Call.Does == Operation::CreateQueue ||
                         Call.Api->Handle == ir::HandleKind::Sampler
                     ? CL_INVALID_VALUE
                     : CL_INVALID_PROPERTY;
  auto Report = [&](const std::string &Why) {
    refuse(Check, Call, List,
           {say("'{0}' {1}", List.Name, Why), Error, MalformedProperties{}});
  };
  if (!List || restsOnGuess(Call.Reached))
    return;
  if (List.constant() > 0 && !Call.Api->Binding)
    return Report(
        "is a bitfield, but must point to a list of names and values");
  if (Call.Properties.empty())
    return;
  const Operand &Last = Call.Properties.back();
  bool EndsAtName = Call.Properties.size() % 2;
  for (size_t I = 0; I < Call.Properties.size(); I += 2)
    if (int64_t Name = Call.Properties[I].constant().value_or(0);
        Name > 0 && Name < FirstName)
      return Report("holds a flag where the name of a property belongs");
  if (EndsAtName ? Last.V.is(Value::Uninitialized) || Last.constant() > 0
                 : List.Entries != 0)
    Report("does not end with a 0 in the place of a name");
}

void checkConstants(Context &Check, const Event &Call) {
  for (const api::Parameter &Param : api::findFunction(Call.Api->Name)->Params)
    if (Param.Is == Role::Flags)
      checkFamily(Check, Call, Param.Name, Call[Role::Flags]);
  // The bindings shorten the name of a device's type.
  bool PicksDevices =
      Call.Api->Name == "clGetDeviceIDs" || Call.Api->Name == "clCreateContext";
  for (const Operand &Given : Call.Others)
    checkFamily(Check, Call,
                PicksDevices && Given.Name == "type" ? "device_type"
                                                     : Given.Name,
                Given);
  if (Call.Does == Operation::Query)
    checkQuery(Check, Call);
  checkProperties(Check, Call);
}

} // namespace ocltidy::rules
