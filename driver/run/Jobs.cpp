// Computes each result in a worker process, unless the cache has it. Errors are
// cached like values, since the same inputs would give them again.

#include "driver/run/Jobs.h"
#include "driver/support/Progress.h"
#include "driver/support/Workers.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace ocltidy::driver {

// The last byte of an outcome tells what the others are.
constexpr char ValueMark = 'v';
constexpr char ErrorMark = 'e';

static JobResult decode(std::string Outcome, bool Cached) {
  if (Outcome.empty())
    return {JobResult::Crashed, "no answer"};
  const bool IsValue = Outcome.back() == ValueMark;
  Outcome.pop_back();
  return {IsValue ? JobResult::Done : JobResult::Failed, std::move(Outcome),
          Cached};
}

std::string JobRunner::compute(const Job &J) const {
  const auto Files = makeIntrusiveRefCnt<RecordingFileSystem>();
  if (const auto Code = Files->setCurrentWorkingDirectory(J.Directory))
    return "cannot enter " + J.Directory + ": " + Code.message() + ErrorMark;
  Expected<std::string> Value = J.Compute(Files);
  std::string Outcome = Value ? std::move(*Value) + ValueMark
                              : toString(Value.takeError()) + ErrorMark;
  if (Store)
    Store->store(J.Key, Files->inputs(), Outcome);
  return Outcome;
}

std::vector<JobResult> JobRunner::run(ArrayRef<Job> Jobs, StringRef Activity) {
  std::vector<JobResult> Results(Jobs.size());
  std::vector<size_t> Missing;
  for (size_t I = 0; I != Jobs.size(); ++I) {
    if (auto Outcome = Store ? Store->find(Jobs[I].Key) : std::nullopt)
      Results[I] = decode(std::move(*Outcome), /*Cached=*/true);
    else
      Missing.push_back(I);
  }
  if (Missing.empty())
    return Results;

  sort(Missing, [&](size_t A, size_t B) {
    return std::pair(Jobs[B].Cost, A) < std::pair(Jobs[A].Cost, B);
  });
  const ProgressLine Progress(Activity, Missing.size());
  std::vector<TaskResult> Computed = runInWorkers(
      Missing.size(), Workers,
      [&](size_t Task) { return compute(Jobs[Missing[Task]]); },
      [&](size_t Finished) { Progress.show(Finished); });
  for (auto [Index, Task] : zip_equal(Missing, Computed))
    Results[Index] = Task.Crash.empty()
                         ? decode(std::move(Task.Output), /*Cached=*/false)
                         : JobResult{JobResult::Crashed, Task.Crash};
  if (Store)
    Store->prune();
  return Results;
}

} // namespace ocltidy::driver
