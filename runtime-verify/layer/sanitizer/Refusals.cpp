// Reports a call that the driver has refused, unless the program was only
// asking.

#include "runtime-verify/layer/sanitizer/Checks.h"
#include "runtime-verify/layer/sanitizer/Explanations.h"

namespace ocltidy::verify {
namespace {

/// A refused call that the program may go on to make in another way.
struct Trial {
  JournalEntry *Entry;
  const Stack *At;
  Word Subject;
};

} // namespace

/// Whether programs provoke this answer to learn what a machine has.
static bool isProbe(const Call &C) {
  switch (C.Status) {
  case CL_DEVICE_NOT_FOUND:
  case CL_DEVICE_NOT_AVAILABLE:
  case CL_COMPILER_NOT_AVAILABLE:
  case CL_OUT_OF_HOST_MEMORY:
  case CL_MEM_OBJECT_ALLOCATION_FAILURE:
  case CL_IMAGE_FORMAT_NOT_SUPPORTED:
  case CL_KERNEL_ARG_INFO_NOT_AVAILABLE:
  case CL_INVALID_BINARY:
  case CL_INVALID_QUEUE_PROPERTIES:
    return true;
  case CL_INVALID_DEVICE_TYPE:
    // Some drivers know no custom devices.
    return C.get("device_type") == CL_DEVICE_TYPE_CUSTOM;
  case CL_INVALID_PLATFORM:
    return C.is(Api::clCreateContextFromType);
  case CL_INVALID_VALUE:
  case CL_INVALID_OPERATION:
    if (C.Callee.Does == Operation::Query)
      return true;
    [[fallthrough]];
  default:
    // Clean-up code releases whatever may have been made so far.
    return C.is(Api::clGetPlatformIDs) || C.is(Api::clCreateSubDevices) ||
           (C.Callee.Does == Operation::Release && !C.Arguments[0]);
  }
}

static JournalEntry *reportRefusal(const Call &C, Objects &Known) {
  Explanation Why = explainShortQuery(C);
  if (!Why.Check && isProbe(C))
    return nullptr;
  if (!Why.Check)
    Why = explainRefusal(C, Known);
  return Report(Why.Check, Symptom::ErrorCode, *C.At,
                "the driver refuses '%s'%s%s", C.describe().c_str(),
                Why.Reason.empty() ? "" : ": ", Why.Reason.c_str())
      .about(static_cast<uint64_t>(C.Status))
      .note(Why.Creation, "it is created here")
      .publish();
}

/// What stays the same when a program tries \p C again with other values; empty
/// if programs do not.
static std::optional<Word> subjectOfTrial(const Call &C) {
  switch (C.Callee.Does) {
  case Operation::Launch:
    return C.get<Word>("kernel");
  case Operation::Query:
    return C.Arguments[0] + C.get("param_name");
  case Operation::CreateBuffer:
  case Operation::CreateImage:
  case Operation::CreateQueue:
  case Operation::BuildProgram:
  case Operation::CreateKernel:
    return 0;
  default:
    return C.Callee.Name.starts_with("clCreateContext") ? std::optional<Word>(0)
                                                        : std::nullopt;
  }
}

/// A program that falls back on success, or searches for a limit, has made no
/// mistake.
static bool mayBeTrial(const Call &C) {
  switch (C.Callee.Does) {
  case Operation::Launch:
    return C.Status == CL_INVALID_WORK_GROUP_SIZE ||
           C.Status == CL_INVALID_WORK_ITEM_SIZE ||
           C.Status == CL_OUT_OF_RESOURCES;
  case Operation::CreateBuffer:
    return C.Status == CL_INVALID_BUFFER_SIZE && C.get("size") != 0;
  case Operation::CreateImage:
    return C.Status != CL_INVALID_HOST_PTR;
  default:
    return subjectOfTrial(C).has_value();
  }
}

/// Whether \p C is a launch that has succeeded before with another work-group,
/// as in a search for the best.
static bool isTuning(const Call &C) {
  static thread_local const Stack *Place = nullptr;
  static thread_local std::array<size_t, 3> Taken{};
  const auto *Local = C.get<const size_t *>("local_work_size");
  if (!Local)
    return false;
  std::array<size_t, 3> Group{};
  std::copy_n(Local, C.dimensions(), Group.begin());
  if (C.Status != CL_SUCCESS)
    return Place == C.At && Taken != Group && mayBeTrial(C);
  Place = C.At;
  Taken = Group;
  return false;
}

void judgeStatus(const Call &C, Objects &Known) {
  if (C.is(Api::clEnqueueNDRangeKernel) && isTuning(C))
    return;
  // Never destroyed: static destructors of the program make calls.
  static thread_local std::vector<Trial> *Trials = nullptr;
  if (C.Status != CL_SUCCESS) {
    JournalEntry *Entry =
        C.Explanation ? C.Explanation : reportRefusal(C, Known);
    if (Entry)
      Entry->Status = C.Status;
    if (Entry && !C.Explanation && mayBeTrial(C))
      (Trials ? Trials : Trials = new std::vector<Trial>)
          ->push_back({Entry, C.At, *subjectOfTrial(C)});
    return;
  }
  if (!Trials || Trials->empty())
    return;
  const Operation Does = C.Callee.Does;
  const bool Prepares =
      Does == Operation::Query || Does == Operation::Release ||
      Does == Operation::Retain || Does == Operation::SetArg ||
      Does == Operation::CreateProgram || Does == Operation::BuildProgram ||
      Does == Operation::CreateKernel || Does == Operation::Finish ||
      C.is(Api::clFlush);
  std::erase_if(*Trials, [&](const Trial &Earlier) {
    const bool IsRetry =
        Earlier.At == C.At ||
        (familyOf(Earlier.At->Callee->Name) == familyOf(C.Callee.Name) &&
         subjectOfTrial(C) == Earlier.Subject);
    Earlier.Entry->Count -= IsRetry;
    return IsRetry || !Prepares;
  });
}

} // namespace ocltidy::verify
