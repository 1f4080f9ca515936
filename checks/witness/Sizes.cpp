#include "checks/witness/Sizes.h"
#include "checks/witness/Memory.h"

namespace ocltidy::witness {

/// Room for a few elements of any scalar or vector type.
static constexpr int64_t LeastStandIn = 64;
/// Beyond the predicted overrun, and where none can be predicted.
static constexpr int64_t SpareGuard = 256, BlindGuard = 16 << 10;
/// Two replays' data are compared, and a difference shows early in a buffer.
static constexpr int64_t MaxObserved = 8 << 20;
/// The replayer copies memory to guard and to observe it.
static constexpr int64_t MaxBytesOfRun = 100 << 20;

/// Whether \p Program is too small for a reason other than the finding: a
/// second mistake, or chosen numbers that the program relates out of sight.
static bool isShortByAccident(const Memory &Program, const Memory &Fixed,
                              const Setting &Shared) {
  const Experiment &Test = Shared.Test;
  if (Program.need() <= *Program.Size)
    return false;
  if (Test.Loss || Test.Danger || Program.Kind == Memory::Local)
    return true;
  bool GrowthIsTheFix = Test.Corrections.empty() && Test.Cure == Remedy::None;
  if (Program.IsSuspect || GrowthIsTheFix || Fixed.need() <= *Fixed.Size)
    return false;
  return Shared.Values.anyChosen() ||
         (Program.Size == Fixed.Size && Program.need() == Fixed.need());
}

/// \p Program and \p Fixed are the same where only one run has the memory.
static void settle(Memory &Program, Memory &Fixed, Setting &Shared) {
  int64_t Need = std::max(Program.need(), Fixed.need());
  if (!Program.Size || !Fixed.Size) {
    Shared.MadeUp = true;
    Program.Size = Fixed.Size =
        llvm::alignTo(std::max(Need, LeastStandIn), sizeOf(Program.Element));
  } else if (isShortByAccident(Program, Fixed, Shared)) {
    Shared.MadeUp = true;
    if (!Shared.Test.Loss && !Shared.Test.Danger)
      Shared.Doubt =
          "the replay has enlarged memory that is too small in the program";
    Program.Size = Need;
    Fixed.Size = std::max(*Fixed.Size, Need);
  }
  if (Program.Kind != Memory::SubBuffer && &Program != &Fixed)
    Fixed.Size = std::max(*Fixed.Size, Fixed.need());

  bool OnDevice =
      Program.Kind == Memory::Buffer || Program.Kind == Memory::SubBuffer;
  if (Program.Transferred > *Program.Size && OnDevice)
    Shared.Symptom = "error-code";
  else if (Program.need() > *Program.Size && Shared.Symptom != "error-code")
    Shared.Symptom = "overrun";

  int64_t Overrun = std::max<int64_t>(Program.Reached - *Program.Size, 0);
  if (Overrun && Program.Kind == Memory::SubBuffer)
    Shared.refuse("a kernel overruns a sub-buffer, which cannot be padded");
  if (Program.Kind == Memory::Buffer || Program.Kind == Memory::Svm)
    Program.Guard = Fixed.Guard =
        Overrun + (Program.MayReachFurther ? BlindGuard
                   : Overrun               ? SpareGuard
                                           : 0);
  for (Memory *Each : {&Program, &Fixed})
    if (Each->Source && Each->Kind == Memory::Buffer)
      Each->Source->Transferred =
          std::max(Each->Source->Transferred, Each->SourceOffset + *Each->Size);
}

static void writeSizes(Run &Out) {
  int64_t Total = 0;
  for (Memory &Each : Out.Memories) {
    if (Each.Kind != Memory::Image)
      Each.Definition->set("size", *Each.Size).setNonZero("guard", Each.Guard);
    int64_t Bytes = *Each.Size + Each.Guard;
    if (Each.Kind == Memory::Host || Each.Kind == Memory::Svm)
      Bytes = std::max(Bytes, Each.need()) + SpareGuard;
    Total += Bytes;
    if (Bytes > MaxBytes || Total > MaxBytesOfRun)
      Out.Shared.refuse(TooLarge);
  }
}

static void observe(Run &Out, const Memory &Result, const Memory *Other) {
  int64_t Whole = Other ? std::max(*Result.Size, *Other->Size) : *Result.Size;
  const ir::Type *Element = Result.Element;
  // Only common elements are compared, so a buffer that the mistake cuts short
  // is read back into room for all that it should hold.
  if (Other && Other->Size != Result.Size && Result.Kind == Memory::Buffer &&
      Whole <= MaxObserved && Out.Shared.Symptom == "data-differs" &&
      Out.Test.Focus && Out.Test.Focus->Does != Operation::Launch &&
      (Out.IsControl ? Result : *Other).Size == Whole) {
    std::string Name = Result.Name + " read back";
    Out.add("host")
        .set("id", Name)
        .set("size", Whole)
        .set("type", typeName(Element))
        .setList("data", {0});
    Out.add("read")
        .set("memory", Result.Name)
        .set("host", Name)
        .set("size", *Result.Size);
    Out.add("observe").set("memory", Name).set("label", Result.Name);
    return;
  }
  Step &Look = Out.add("observe")
                   .set("memory", Result.Name)
                   .set("type", typeName(Element));
  if (*Result.Size > MaxObserved)
    Look.set("size", MaxObserved);
}

/// All guards hold the same bytes, so a kernel that copies from one into
/// another leaves no mark. Only the buffer that the finding names then stays
/// too small.
static void separateOverruns(Run &Flagged, Run &Control) {
  auto IsOverrun = [](const Memory &Each) {
    return Each.Kind == Memory::Buffer && Each.Size &&
           Each.Reached > *Each.Size;
  };
  for (const Memory &Suspect : Flagged.Memories)
    for (Memory &Other : Flagged.Memories) {
      if (!Suspect.IsSuspect || Other.IsSuspect || !IsOverrun(Suspect) ||
          !IsOverrun(Other) || Suspect.KernelWrites == Other.KernelWrites ||
          sizeOf(Suspect.Element) != sizeOf(Other.Element))
        continue;
      Flagged.Shared.MadeUp = true;
      Other.Size = Other.Reached;
      if (Memory *Fixed = findMemory(Control, Other.Name))
        Fixed->Size = std::max(Fixed->Size, Other.Size);
    }
}

void settleSizes(Run &Flagged, Run &Control) {
  separateOverruns(Flagged, Control);
  // Newest first, so that a buffer is settled before the memory that fills it.
  for (Memory &Program : llvm::reverse(Flagged.Memories)) {
    Memory *Fixed = findMemory(Control, Program.Name);
    settle(Program, Fixed ? *Fixed : Program, Flagged.Shared);
  }
  for (Memory &Fixed : llvm::reverse(Control.Memories))
    if (!findMemory(Flagged, Fixed.Name)) {
      if (Fixed.Size)
        Fixed.Size = std::max(*Fixed.Size, Fixed.need());
      settle(Fixed, Fixed, Flagged.Shared);
    }
  for (auto [Out, Other] :
       {std::pair(&Flagged, &Control), {&Control, &Flagged}}) {
    writeSizes(*Out);
    for (const Memory *Result : Out->Results)
      observe(*Out, *Result, findMemory(*Other, Result->Name));
  }
}

} // namespace ocltidy::witness
