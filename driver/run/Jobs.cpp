// Computes each result in a worker process, unless the cache has it. Errors are
// cached like values, since the same inputs would give them again.

#include "driver/run/Jobs.h"
#include "checks/ir/ByteStream.h"
#include "driver/support/Progress.h"
#include "driver/support/Workers.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace ocltidy::driver {

// The last byte of an outcome tells what the others are.
constexpr char ValueMark = 'v';
constexpr char ErrorMark = 'e';

/// Each batch does the shared work again, so small ones waste time. A batch's
/// results are held in memory together.
constexpr size_t SmallestBatch = 6, LargestBatch = 48;

static JobResult decode(std::string Outcome) {
  if (Outcome.empty())
    return {JobResult::Crashed, "no answer"};
  const bool IsValue = Outcome.back() == ValueMark;
  Outcome.pop_back();
  return {IsValue ? JobResult::Done : JobResult::Failed, std::move(Outcome)};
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

std::string JobRunner::compute(ArrayRef<Job> Jobs, ArrayRef<size_t> Batch,
                               SharedCompute Together) const {
  const auto Files = makeIntrusiveRefCnt<RecordingFileSystem>();
  if (Files->setCurrentWorkingDirectory(Jobs[Batch.front()].Directory))
    return "";
  auto Done = Together(Batch, Files);
  if (!Done)
    return "";
  auto &[Index, Outcome] = *Done;
  Outcome += ValueMark;
  if (Store)
    Store->store(Jobs[Index].Key, Files->inputs(), Outcome);
  ir::ByteWriter Frame;
  Frame.number(Index);
  Frame.text(Outcome);
  return Frame.take();
}

std::vector<std::vector<size_t>>
JobRunner::formBatches(ArrayRef<Job> Jobs, ArrayRef<size_t> Missing) const {
  MapVector<StringRef, std::vector<size_t>> ByKin;
  for (const size_t Index : Missing)
    if (!Jobs[Index].Kin.empty())
      ByKin[Jobs[Index].Kin].push_back(Index);
  std::vector<std::vector<size_t>> Batches;
  for (const auto &[Kin, Members] : ByKin) {
    if (Members.size() < 2)
      continue;
    // A multiple of the workers keeps them all busy to the end.
    const size_t Parts = std::clamp<size_t>(
        Members.size() / SmallestBatch, 1,
        alignTo(divideCeil(Members.size(), LargestBatch), Workers));
    for (size_t Part = 0; Part != Parts; ++Part)
      Batches.emplace_back(Members.data() + Members.size() * Part / Parts,
                           Members.data() +
                               Members.size() * (Part + 1) / Parts);
  }
  sort(Batches, [](const auto &A, const auto &B) {
    return std::pair(B.size(), A.front()) < std::pair(A.size(), B.front());
  });
  return Batches;
}

void JobRunner::run(ArrayRef<Job> Jobs, StringRef Activity, Receiver Finished,
                    SharedCompute Together) {
  std::vector<size_t> Missing;
  for (size_t I = 0; I != Jobs.size(); ++I) {
    if (auto Outcome = Store ? Store->find(Jobs[I].Key) : std::nullopt)
      Finished(I, decode(std::move(*Outcome)));
    else
      Missing.push_back(I);
  }
  Counts.first += Missing.size();
  Counts.second += Jobs.size() - Missing.size();
  if (Missing.empty())
    return;

  const ProgressLine Progress(Activity, Missing.size());
  Progress.show(0);
  DenseSet<size_t> Done;
  const auto Finish = [&](size_t Index, JobResult Result) {
    Done.insert(Index);
    Progress.show(Done.size());
    Finished(Index, std::move(Result));
  };
  if (Together && Workers != 0) {
    const auto Batches = formBatches(Jobs, Missing);
    runInWorkers(
        Batches.size(), Workers,
        [&](size_t Task) { return compute(Jobs, Batches[Task], Together); },
        [&](size_t, const TaskResult &Result) {
          for (ir::ByteReader Frames(Result.Output); !Frames.rest().empty();) {
            const size_t Index = Frames.numberUpTo(Jobs.size() - 1);
            if (const StringRef Outcome = Frames.text(); !Frames.fault())
              Finish(Index, decode(Outcome.str()));
          }
        });
    erase_if(Missing, [&](size_t Index) { return Done.contains(Index); });
  }
  sort(Missing, [&](size_t A, size_t B) {
    return std::pair(Jobs[B].Cost, A) < std::pair(Jobs[A].Cost, B);
  });
  runInWorkers(
      Missing.size(), Workers,
      [&](size_t Task) { return compute(Jobs[Missing[Task]]); },
      [&](size_t Task, TaskResult Result) {
        Finish(Missing[Task],
               Result.Crash.empty()
                   ? decode(std::move(Result.Output))
                   : JobResult{JobResult::Crashed, Result.Crash});
      });
  if (Store)
    Store->prune();
}

} // namespace ocltidy::driver
