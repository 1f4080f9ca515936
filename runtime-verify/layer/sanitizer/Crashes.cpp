#include "runtime-verify/layer/sanitizer/Crashes.h"

#include "runtime-verify/layer/Report.h"

#include <csignal>
#include <cstring>

namespace ocltidy::verify {

/// Not SIGFPE, with which a CPU device makes a kernel's division by zero go on.
static constexpr std::array Signals{SIGSEGV, SIGBUS, SIGILL, SIGABRT};
static std::array<struct sigaction, Signals.size()> Previous;
static std::atomic<Guards *> Guarded;

static std::array<std::atomic<const Stack *>, 5> LastCalls;
static std::atomic<size_t> CallCount;
static std::atomic<const Stack *> LastLaunch;
static thread_local const Stack *Current = nullptr;

OpenCall::OpenCall(const Stack &At) : Outer(std::exchange(Current, &At)) {
  // Threads that race here lose a call from the history, and save a lock on
  // each.
  const size_t Count = CallCount.load(std::memory_order_relaxed);
  CallCount.store(Count + 1, std::memory_order_relaxed);
  LastCalls[Count % LastCalls.size()].store(&At, std::memory_order_relaxed);
  if (At.Callee->Does == Operation::Launch)
    LastLaunch.store(&At, std::memory_order_relaxed);
}

OpenCall::~OpenCall() { Current = Outer; }

static void reportCrash(int Signal) {
  static std::atomic_flag IsReported;
  if (IsReported.test_and_set())
    return;
  std::array<uintptr_t, 64> Returns{};
  const Stack Here{.Returns = unwind(Returns)};
  Report Crash("crash", Symptom::Crash, Current ? *Current : Here,
               Current ? "the program dies of SIG%s inside '%s'"
                       : "the program dies of SIG%s%s",
               sigabbrev_np(Signal),
               Current ? Current->Callee->Name.data() : "");
  // A driver's thread has no frame of the program's, so the first note then
  // gives the place.
  Crash.note(Current ? nullptr : LastLaunch.load(), "the last launch is here");
  const size_t Count = CallCount;
  for (size_t Age = Current ? 2 : 1; Age <= std::min(Count, LastCalls.size());
       ++Age)
    if (const Stack *Earlier = LastCalls[(Count - Age) % LastCalls.size()])
      Crash.note(Earlier, "%s was '%s'",
                 Age == 1 ? "the last call" : "the call before",
                 Earlier->Callee->Name.data());
  Crash.publish();
}

static bool absorb(const char *Address,
                   [[maybe_unused]] const mcontext_t &Machine) {
#ifdef __x86_64__
  constexpr unsigned char LockPrefix = 0xF0;
  const bool Writes = Machine.gregs[REG_ERR] & 2;
  // An atomic update faults as a store.
  const bool Reads = !Writes || *fromWord<const unsigned char *>(
                                    Machine.gregs[REG_RIP]) == LockPrefix;
  return Fence::absorb(Address, Reads, Writes);
#else
  return Fence::absorb(Address, /*Reads=*/false, /*Writes=*/true);
#endif
}

/// Whether the earlier handler returns to the same fault again and again, as
/// LLVM's does once it has cleaned up.
static bool isStuck(const mcontext_t &Before, const mcontext_t &After,
                    const void *Address) {
  static thread_local const void *LastAddress = nullptr;
  static thread_local unsigned Repeats = 0;
  const bool IsSame = std::exchange(LastAddress, Address) == Address &&
                      std::memcmp(&Before, &After, sizeof Before) == 0;
  Repeats = IsSame ? Repeats + 1 : 0;
  return Repeats > 100;
}

static void handle(int Signal, siginfo_t *Info, void *Data) {
  const auto &Context = *static_cast<ucontext_t *>(Data);
  const bool IsFault = Info->si_code > 0;
  if (Signal == SIGSEGV && IsFault &&
      absorb(static_cast<const char *>(Info->si_addr), Context.uc_mcontext))
    return;
  Guarded.load()->salvage();
  if (Signal == SIGABRT)
    reportCrash(Signal);
  const struct sigaction Next =
      Previous[std::ranges::find(Signals, Signal) - Signals.begin()];
  if (Next.sa_handler != SIG_DFL && Next.sa_handler != SIG_IGN) {
    const mcontext_t Before = Context.uc_mcontext;
    if (Next.sa_flags & SA_RESETHAND)
      std::signal(Signal, SIG_DFL);
    if (Next.sa_flags & SA_SIGINFO)
      Next.sa_sigaction(Signal, Info, Data);
    else
      Next.sa_handler(Signal);
    // A handler that only cleans up steps aside, and lets the fault come again.
    struct sigaction Now{};
    sigaction(Signal, nullptr, &Now);
    if (Now.sa_handler != SIG_DFL &&
        (!IsFault || !isStuck(Before, Context.uc_mcontext, Info->si_addr)))
      return;
  }
  reportCrash(Signal);
  std::signal(Signal, SIG_DFL);
  if (!IsFault)
    std::raise(Signal);
}

void catchCrashes(Guards &Watcher) {
  static std::mutex Lock;
  const std::scoped_lock Held(Lock);
  Guarded = &Watcher;
  struct sigaction Ours{};
  Ours.sa_sigaction = handle;
  Ours.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (size_t I = 0; I < Signals.size(); ++I)
    if (struct sigaction Old{};
        sigaction(Signals[I], &Ours, &Old) == 0 && Old.sa_sigaction != handle)
      Previous[I] = Old;
}

} // namespace ocltidy::verify
