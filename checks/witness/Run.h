// Holds the steps of one run of a witness: the flagged one or the control.
// Replaying a call first defines whatever it depends on, so a run is a slice of
// the trace.

#ifndef OPENCL_TIDY_CHECKS_WITNESS_RUN_H
#define OPENCL_TIDY_CHECKS_WITNESS_RUN_H

#include "checks/witness/Elements.h"
#include "checks/witness/Step.h"
#include "llvm/ADT/StringSet.h"
#include <deque>

namespace ocltidy::witness {

using api::Operation;
using api::Role;
using trace::Event;
using trace::Operand;
using Triple = std::array<int64_t, 3>;

/// The replayer's limit on one allocation.
inline constexpr int64_t MaxBytes = int64_t{64} << 20;

/// For a number that the trace lacks; a Model takes the same for a lost one.
inline constexpr int64_t StandInNumber = 13;

/// What the two runs share.
struct Setting {
  const Experiment &Test;
  const trace::Trace &Seen;
  Numbers Values;
  llvm::json::Object Programs;
  /// The `symptom` to predict, unless the sizes predict another.
  llvm::StringRef Symptom = "data-differs";
  /// Data, a size or an object stands in for one that is not known.
  bool MadeUp = false;
  /// Why there is no witness; empty while there is one.
  std::string Refusal;
  /// Why a replay with no symptom would not show that the device tolerates the
  /// program.
  llvm::StringRef Doubt;

  /// The same name in both runs for the \p Part of whatever \p Key points to.
  const std::string &name(const void *Key, unsigned Part, llvm::StringRef Hint);
  void refuse(const llvm::Twine &Why);

  std::map<std::pair<const void *, unsigned>, std::string> Names;
  llvm::StringSet<> Taken;
  /// For each parameter of a kernel, the handle that it is given.
  std::map<const ir::Variable *, Operand> Handles;
};

/// Memory in one run. Its size is written last, once both runs have said what
/// they need of it.
struct Memory {
  enum MemoryKind : uint8_t { Host, Svm, Buffer, SubBuffer, Image, Local };

  MemoryKind Kind = Host;
  std::string Name;
  Step *Definition = nullptr;
  const Event *Made = nullptr;
  const ir::Type *Element = nullptr;
  /// Empty for a stand-in, which is as large as its uses need.
  std::optional<int64_t> Size;
  /// Where transfers end, and where kernels do.
  int64_t Transferred = 0, Reached = 0;
  bool MayReachFurther = false, KernelWrites = false;
  /// If it is too small, that is what the finding is about.
  bool IsSuspect = false;
  /// A buffer's first contents, which must be as large as it is.
  Memory *Source = nullptr;
  int64_t SourceOffset = 0;
  int64_t PixelSize = 0;
  int64_t Guard = 0;

  int64_t need() const { return std::max(Transferred, Reached); }
};

/// Whether the contents of memory matter to a call.
enum class Use : uint8_t { Source, Destination };

/// The shape of a launch. Local and Offset may be empty.
struct Range {
  llvm::SmallVector<int64_t, 3> Global, Local, Offset;
  int64_t Dimensions = 1;

  int64_t items() const;
};

class Run {
public:
  Run(Setting &Shared, bool IsControl)
      : Shared(Shared), Test(Shared.Test), IsControl(IsControl) {}

  Setting &Shared;
  const Experiment &Test;
  const bool IsControl;
  std::deque<Step> Steps;
  std::deque<Memory> Memories;
  /// Where the data goes; observed at the end.
  llvm::SmallVector<Memory *> Results;

  /// A step for \p Call, or one of the witness's own. The step of a call whose
  /// status is lost is made to fail in the flagged run.
  Step &add(llvm::StringRef Op, const Event *Call = nullptr);
  Step &addState(llvm::StringRef Object, llvm::StringRef What);
  void addResult(Memory &Written);
  const Correction *correction(const Event &Call, Role Is,
                               unsigned Item = 0) const;
  bool isCorrected(const Event &Call) const;
  /// What this run passes for \p Is; \p Otherwise where that is not known.
  int64_t number(const Event &Call, Role Is, int64_t Otherwise = 0);
  int64_t item(const Event &Call, Role Is, unsigned Item, int64_t Otherwise);
  /// The same for flags and the like, where just any number will not do.
  int64_t setting(const Event &Call, Role Is, int64_t Otherwise);
  bool applies(Remedy Cure) const { return IsControl && Test.Cure == Cure; }

  /// Refuses a number that is no size or offset.
  int64_t checked(std::optional<int64_t> Number, int64_t Otherwise);

  /// Made-up integers must be valid indices, since a kernel uses data as such.
  bool DataIndexes = false;
  /// Steps to add once the launch has been made.
  llvm::SmallVector<Step, 0> AfterLaunch;
};

/// Whether \p Call passes the memory that \p Creation makes.
bool uses(const Event &Call, const Event &Creation);

/// The bytes from the start of linear memory to the end of a box of rows.
int64_t boxEnd(Triple Origin, Triple Region, int64_t RowPitch,
               int64_t SlicePitch);

/// \p A times \p B, or more than MaxBytes if that is too much.
int64_t times(int64_t A, int64_t B);

} // namespace ocltidy::witness

#endif
