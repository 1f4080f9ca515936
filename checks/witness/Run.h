// Writes the steps of one run of a witness: the flagged one or the control.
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

  // Run.cpp: steps and numbers.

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

  // Memory.cpp: host memory, buffers and images.

  Memory &define(Memory New, llvm::StringRef Op, const Event *Call = nullptr);
  Memory *find(llvm::StringRef Name);
  /// Host memory of the witness's own.
  Memory &standIn(const void *Key, unsigned Part, llvm::StringRef Hint,
                  const ir::Type *Element, Use How);
  /// The memory behind \p Is, and how far into it the pointer points.
  std::pair<Memory *, int64_t> host(const Event &Call, Role Is, Use How);
  /// The buffer that \p Call is given as \p Handle.
  Memory &buffer(const Event &Call, const Operand &Handle, Use How,
                 const ir::Type *Element);
  /// The same for an image; a stand-in has at least the \p Extent.
  Memory &image(const Event &Call, const Operand &Handle, Use How,
                Triple Extent);
  /// The buffer, image or SVM that \p Creation makes.
  Memory &create(const Event &Creation, Use How);
  /// Host memory with \p Count records, whose scalars count up from \p Firsts.
  Memory &records(llvm::StringRef Name, const ir::Type &Record, int64_t Count,
                  llvm::ArrayRef<int64_t> Firsts);

  // Transfers.cpp: commands that move data, and queries.

  /// Null, after refusing, for a call that the replayer cannot make.
  Step *command(const Event &Call);
  /// The name of the pointer that \p Map returns.
  const std::string &mapping(const Event &Map);
  void query(const Event &Call);
  void addWaitList(Step &Command, const Event &Call);
  /// An object for \p Made, or a stand-in; empty for a kind that has none.
  std::string object(ir::HandleKind Kind, const Event *Made);

  // Arguments.cpp: a kernel's arguments.

  /// Passes exactly what the program does, whatever the kernel expects.
  void setAsGiven(llvm::StringRef Kernel, int64_t Index, const Event &SetArg);
  /// Passes the same number as the scalar or vector \p Ty.
  void setAsDeclared(llvm::StringRef Kernel, int64_t Index, const Event *SetArg,
                     const ir::Type &Ty);

  // Launches.cpp: kernels, probes and launches.

  /// Whether the witness holds the source of \p Kernel.
  bool isUsable(const binding::KernelInfo *Kernel) const;
  /// The name of the program of \p Kernel, or else of a probe.
  std::string program(const binding::KernelInfo *Kernel,
                      const ir::Type *Element = nullptr);
  std::string kernel(const binding::KernelInfo *Kernel, const Event *Made);
  /// Sets the arguments and launches. \p Call is a launch; or else it creates
  /// a kernel or sets an argument, and one work-item stands in for the launch.
  Step &launch(const Event &Call);
  /// A probe fills \p Count elements of \p Into.
  void probeStore(Memory &Into, const ir::Type *Element, int64_t Count);
  /// A probe copies the argument that \p SetArg passes into a result.
  /// \p Declared is the type of the parameter, if that is known.
  void probeValue(const Event &SetArg, const ir::Type *Declared);
  /// A probe fills \p Count elements of the local memory that \p SetArg sizes.
  void probeLocal(const Event &SetArg, const ir::Type *Element, int64_t Count);

private:
  int64_t checked(std::optional<int64_t> Number, int64_t Otherwise);
  void makeUpContents(Memory &Filled, Use How);
  void giveContents(Memory &Made, int64_t &Flags, const Event *Creation,
                    Use How, bool IsStale);
  Memory &createBuffer(const std::string &Name, const Event *Creation,
                       const Event *User, Use How, const ir::Type *Element);
  Memory &createSubBuffer(const std::string &Name, const Event &Creation);
  Memory &createImage(const std::string &Name, const Event *Creation,
                      const Event *User, Use How, Triple Extent);
  Step &linear(const Event &Call);
  Step &boxed(const Event &Call);
  Step &svm(const Event &Call);
  void addPattern(Step &Fill, const Event &Call);
  Range range(const Event &Launch);
  void matchDimensions(const Event &Launch, Range &Shape);
  void setArgument(llvm::StringRef Kernel, const Event &Launch, unsigned Index,
                   const Event *SetArg, const Range &Shape);
  Memory &laidOut(const Event &SetArg, const ir::Type &Declared, int64_t Items);
  Step &addLaunch(llvm::StringRef Kernel, const Range &Shape,
                  const Event *Call);
  Step &addArgument(llvm::StringRef Kernel, int64_t Index,
                    const Event *SetArg = nullptr);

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
