#include "checks/witness/Tracing.h"

namespace json = llvm::json;

namespace ocltidy::witness {

/// The places of \p Call and of its callers, ending at \p Last if given.
static json::Array stackOf(const Event &Call, const ir::Node *Last = nullptr) {
  json::Array Stack;
  auto Add = [&](const ir::Node &At) {
    if (At.Loc.In)
      Stack.push_back(std::move(
          Step().set("file", At.Loc.In->Path).set("line", At.Loc.Line).Keys));
    return &At != Last;
  };
  bool GoesOn = Add(*Call.Call->At);
  for (const eval::Frame *In = Call.Call->In; GoesOn && In && In->Call;
       In = In->Caller)
    GoesOn = Add(*In->Call);
  return Stack;
}

static Step describe(const Event &Call, const Experiment &Test) {
  Step Place;
  // A status is lost whoever calls the function that loses it.
  Place.set("call", Call.Api->Name)
      .setValue("stack", stackOf(Call, Test.Loss ? Test.Loss->Call : nullptr));
  return Place;
}

/// The specification's name for a parameter, which the bindings may not share.
static std::string parameterName(const Correction &Fix) {
  const api::Function *C = api::findFunction(Fix.Call->Api->Name);
  std::optional<unsigned> Position = C ? C->position(Fix.Is) : std::nullopt;
  if (Position)
    return C->Params[*Position].Name.str();
  bool InDescriptor = Fix.Call->Does == Operation::CreateImage &&
                      !(*Fix.Call)[Fix.Is].Name.starts_with("image_");
  return (InDescriptor ? "image_" : "") + (*Fix.Call)[Fix.Is].Name.str();
}

json::Object describeCalls(const Run &Flagged) {
  const Experiment &Test = Flagged.Test;
  const Event *Mistake = Test.Focus, *Focus = Test.Focus;
  if (!Test.Corrections.empty())
    Mistake = Test.Corrections.front().Call;
  if (const trace::Hazard *Danger = Test.Danger) {
    Mistake = Danger->About ? Danger->About : Danger->Later;
    Focus = Danger->Later ? Danger->Later : Danger->About;
  }
  if (!Mistake)
    return {};

  json::Array Buffers, Corrections;
  for (const Memory &Each : Flagged.Memories)
    if (Each.Kind == Memory::Buffer && Each.Made && Each.Reached > Each.Size)
      Buffers.push_back(std::move(Step()
                                      .setValue("stack", stackOf(*Each.Made))
                                      .set("guard", Each.Guard)
                                      .Keys));
  for (const Correction &Fix : Test.Corrections) {
    Step Wrong;
    Wrong.set("parameter", parameterName(Fix)).setNonZero("item", Fix.Item);
    if (Test.Element)
      Wrong.set("element_size", sizeOf(Test.Element));
    Corrections.push_back(std::move(Wrong.Keys));
  }
  Step Trace = describe(*Mistake, Test);
  Trace.setValue("focus", describe(*Focus, Test).Keys)
      .setValue("buffers", std::move(Buffers))
      .setValue("corrections", std::move(Corrections));
  if (Test.Danger && Test.Danger->Kind >= trace::Hazard::LeakedEachPass)
    Trace.setValue("claim", "leak");
  else if (Test.SplitsElement)
    Trace.setValue("claim", "splits-element");
  else if (Test.Touch && !Test.Touch->Writes)
    Trace.setValue("claim", "kernel-reads");
  return std::move(Trace.Keys);
}

} // namespace ocltidy::witness
