// What a call's real values prove, disprove or leave open.

#include "runtime-verify/layer/RealValues.h"

#include "runtime-verify/replay/ErrorNames.h"

#include <algorithm>

namespace ocltidy::verify {
namespace {

/// The smallest CL_DEVICE_MEM_BASE_ADDR_ALIGN of the full profile, in bytes.
constexpr size_t SmallestBaseAlignment = 128;

/// Errors that no wrong size, flag or list can cause.
bool isCircumstantial(cl_int Status) {
  return Status == CL_DEVICE_NOT_FOUND || Status == CL_DEVICE_NOT_AVAILABLE ||
         Status == CL_OUT_OF_RESOURCES || Status == CL_OUT_OF_HOST_MEMORY ||
         Status == CL_INVALID_PLATFORM || Status == CL_INVALID_DEVICE ||
         Status == CL_INVALID_CONTEXT || Status == CL_INVALID_COMMAND_QUEUE ||
         Status == CL_INVALID_PROGRAM || Status == CL_INVALID_KERNEL ||
         Status == CL_INVALID_PROGRAM_EXECUTABLE;
}

class Judge {
public:
  Judge(const Call &C, const Hit &H)
      : C(C), Plan(H.Of->Plan), Seen(H.Of->Seen),
        IsMistake(H.Is == Hit::Role::Mistake) {}

  void run() {
    if (Seen.Confirmation.made())
      return;
    switch (Plan.About) {
    case Watch::Topic::LostStatus:
      return IsMistake ? judgeStatus() : void();
    case Watch::Topic::Leak:
      return; // Counted when the program has ended.
    case Watch::Topic::Release:
      return note(Seen.Reassurance, " gets only objects that are still held");
    case Watch::Topic::HostAccess:
      if (IsMistake && C.blocks())
        return note(Seen.Reassurance, " blocks");
      return doubt("when the program touches its memory");
    case Watch::Topic::Values:
      return C.Status == CL_SUCCESS ? judgeSuccess() : judgeFailure();
    }
  }

private:
  void note(Remark &To, const std::string &Predicate, Symptom Basis = {}) {
    if (!To.made())
      To.offer(C.describe() + Predicate, Basis);
  }

  void confirm(const std::string &Predicate) {
    note(Seen.Confirmation, Predicate, Symptom::DataDiffers);
  }

  void doubt(const std::string &Invisible) {
    note(Seen.Doubt, " succeeds, and calls do not show " + Invisible);
  }

  void judgeStatus() {
    if (C.Status == CL_SUCCESS)
      return note(Seen.Reassurance, " succeeds; --inject would make it fail");
    note(Seen.Confirmation, " returns " + describeStatus(C.Status),
         Symptom::ErrorCode);
  }

  void judgeFailure() {
    const std::string Returns = " returns " + describeStatus(C.Status);
    // No launch is refused for what its kernel would overrun.
    if (isCircumstantial(C.Status) ||
        (C.has("work_dim") && Plan.Predicted == Symptom::Overrun))
      return note(Seen.Doubt, Returns + ", which has another cause");
    note(Seen.Confirmation, Returns, Symptom::ErrorCode);
  }

  void judgeSuccess() {
    // Guard bytes decide, once a kernel has run.
    if (!Plan.Buffers.empty())
      return;
    if (Plan.Predicted == Symptom::ErrorCode && !Plan.Focus.Function.empty())
      return IsMistake ? void() : judgeAcceptance();
    if (!IsMistake)
      return;
    if (judgeQuery() || judgeSubBuffer())
      return;
    for (const WrongArgument &Wrong : Plan.Arguments)
      if (judgeOffset(Wrong) || judgeSize(Wrong))
        return;

    if (Plan.Predicted == Symptom::ErrorCode)
      return judgeAcceptance();
    if (C.is(Api::clSetKernelArg) && C.get("arg_value"))
      return doubt("the type or the extent of what an argument points to");
    if (Plan.Predicted == Symptom::Overrun || Plan.Predicted == Symptom::Crash)
      return doubt("where host or local memory ends");
    doubt("whether the data is what the program means");
  }

  /// Drivers let much pass that the specification forbids, so success clears a
  /// call only of what every driver checks.
  void judgeAcceptance() {
    const auto *Global = C.get<const size_t *>("global_work_size"),
               *Local = C.get<const size_t *>("local_work_size");
    bool IsCleared =
        C.is(Api::clCreateKernel) ||
        (Plan.Check != "opencl-mem-flags" &&
         Plan.Check != "opencl-invalid-argument" &&
         Plan.Check != "opencl-context-mismatch" &&
         C.Callee.Does >= Operation::Read && C.Callee.Does <= Operation::Map &&
         Plan.Check != "opencl-event-wait-list");
    if (Plan.Check == "opencl-ndrange" && Global && Local)
      IsCleared = std::ranges::equal(std::span(Global, C.get("work_dim")),
                                     std::span(Local, C.get("work_dim")),
                                     [](size_t Items, size_t Group) {
                                       return Group && Items % Group == 0;
                                     });
    // The real number is the one that the fix would give.
    IsCleared |=
        IsMistake && !Plan.Arguments.empty() &&
        std::ranges::all_of(Plan.Arguments, [&](const WrongArgument &Wrong) {
          return Wrong.Wanted && Wrong.Wanted != Wrong.Given &&
                 bytesIn(Wrong) == Wrong.Wanted;
        });
    if (IsCleared)
      note(Seen.Reassurance, " succeeds");
    else
      note(Seen.Doubt,
           " is accepted by this driver, which does not show that it is right");
  }

  bool judgeQuery() {
    const auto *Answer = C.get<const size_t *>("param_value_size_ret");
    if (!Answer || !C.get("param_value") ||
        Plan.Predicted != Symptom::DataDiffers)
      return false;
    if (*Answer >= C.get("param_value_size"))
      return false;
    confirm(" fills only " + std::to_string(*Answer) + " of those bytes");
    return true;
  }

  bool judgeSubBuffer() {
    const auto *Part = C.get<const cl_buffer_region *>("buffer_create_info");
    if (!Part)
      return false;
    // Both numbers are wrong only where the program's struct swaps them.
    if (Plan.Arguments.size() == 2 && Part->origin != Part->size)
      confirm(": with the fix, the two change places");
    else if (Part->origin % SmallestBaseAlignment != 0)
      note(Seen.Doubt, " is misaligned, but this device accepts it");
    else
      return false;
    return true;
  }

  /// The number of bytes in \p Wrong, which in a rectangle is the first of
  /// three. Empty for a parameter that counts anything else.
  std::optional<size_t> bytesIn(const WrongArgument &Wrong) const {
    const std::string_view Name = Wrong.Parameter;
    if (!C.has(Name) || Name.find("work_") != std::string_view::npos)
      return std::nullopt;
    if (C.Callee.Parameters[C.Callee.position(Name)].Kind == ValueKind::Number)
      return C.get(Name);
    if (C.Callee.Name.ends_with("Rect") &&
        (Name == "region" || Name.ends_with("origin")))
      return *C.get<const size_t *>(Name);
    return std::nullopt;
  }

  static std::string element(const WrongArgument &Wrong) {
    return "a " + std::to_string(Wrong.ElementSize) + "-byte element";
  }

  /// Whether the real number is the one that the analyzer found to be wrong.
  bool confirmAsPredicted(const WrongArgument &Wrong, size_t Bytes) {
    if (Plan.Predicted != Symptom::DataDiffers || Wrong.Given != Bytes ||
        !Wrong.Wanted || Wrong.Wanted == Bytes)
      return false;
    confirm(": with the fix, '" + Wrong.Parameter + "' is " +
            std::to_string(*Wrong.Wanted));
    return true;
  }

  bool judgeOffset(const WrongArgument &Wrong) {
    const std::string &Name = Wrong.Parameter;
    const std::optional<size_t> Bytes = bytesIn(Wrong);
    if (!Bytes || Wrong.ElementSize < 2 ||
        !(Name.ends_with("offset") || Name.ends_with("origin") ||
          Name.ends_with("pitch")))
      return false;
    if (*Bytes % Wrong.ElementSize != 0)
      confirm(": '" + Name + "' points inside " + element(Wrong));
    else if (confirmAsPredicted(Wrong, *Bytes))
      return true;
    else if (*Bytes == 0 || Plan.Misaligned)
      note(Seen.Reassurance,
           ": '" + Name + "' points at the start of " + element(Wrong));
    else
      doubt("whether '" + Name + "' is meant to count elements");
    return true;
  }

  bool judgeSize(const WrongArgument &Wrong) {
    const std::string &Name = Wrong.Parameter;
    const std::optional<size_t> Bytes = bytesIn(Wrong);
    if (!Bytes || !(Name.ends_with("size") || Name == "region"))
      return false;
    if (Wrong.ElementSize > 1 && *Bytes % Wrong.ElementSize != 0) {
      confirm(": '" + Name + "' ends inside " + element(Wrong));
      return true;
    }
    if (confirmAsPredicted(Wrong, *Bytes))
      return true;
    return Wrong.Given && Wrong.Given < Wrong.Wanted && C.has("buffer") &&
           C.has("offset") &&
           judgeShortTransfer(*Bytes, *Wrong.Given, *Wrong.Wanted);
  }

  /// For a size that the finding calls too small, as \p Given is to \p Wanted.
  bool judgeShortTransfer(size_t Bytes, uint64_t Given, uint64_t Wanted) {
    const size_t Rest = ask<size_t>(C.Driver.clGetMemObjectInfo,
                                    C.get<cl_mem>("buffer"), CL_MEM_SIZE) -
                        C.get("offset");
    if (Bytes == 0 || Bytes * Wanted != Rest * Given)
      return false;
    confirm(": with the fix, it covers all " + std::to_string(Rest) +
            " bytes up to the buffer's end");
    return true;
  }

  const Call &C;
  const Watch &Plan;
  Sighting &Seen;
  const bool IsMistake;
};

} // namespace

void judgeRealValues(const Call &C, const Hit &H) { Judge(C, H).run(); }

} // namespace ocltidy::verify
