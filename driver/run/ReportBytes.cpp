// The binary form of a report: each member in order.

#include "driver/run/ReportBytes.h"
#include "checks/ir/Records.h"

using ocltidy::ir::Record;

namespace ocltidy {

// Structured bindings stop compiling when a record gains a member.
static void members(auto &Stream, Record<Position> auto &R) {
  auto &[File, Line, Column, Offset] = R;
  Stream(File, Line, Column, Offset);
}
static void members(auto &Stream, Record<Note> auto &R) {
  auto &[At, Message] = R;
  Stream(At, Message);
}
static void members(auto &Stream, Record<Edit> auto &R) {
  auto &[At, Length, Text] = R;
  Stream(At, Length, Text);
}
static void members(auto &Stream, Record<ByteRange> auto &R) {
  auto &[Begin, End] = R;
  Stream(Begin, End);
}

static void members(auto &Stream, Record<Footprint> auto &R) {
  auto &[Memory, Size, Touched, Meant, IsExample] = R;
  Stream(Memory, Size, Touched, Meant, IsExample);
}

static void members(auto &Stream, Record<Finding> auto &R) {
  auto &[Check, At, Message, Notes, Fix, Witness, Level, Function, Bytes] = R;
  Stream(Check, At, Message, Notes, Fix, Witness, Level, Function, Bytes);
}
static void members(auto &Stream, Record<KernelBinding> auto &R) {
  auto &[Name, At, WhyUnbound] = R;
  Stream(Name, At, WhyUnbound);
}
static void members(auto &Stream, Record<CutShort> auto &R) {
  auto &[Function, At, From, IsKernel] = R;
  Stream(Function, At, From, IsKernel);
}
static void members(auto &Stream, Record<CallSite> auto &R) {
  auto &[At, Callee] = R;
  Stream(At, Callee);
}
static void members(auto &Stream, Record<CoveredFunction> auto &R) {
  auto &[Source, Key] = R;
  Stream(Source, Key);
}
static void members(auto &Stream, Record<CheckedCall> auto &R) {
  auto &[Kind, At, Made, Part, WhyUnchecked, IsUnreached] = R;
  Stream(Kind, At, Made, Part, WhyUnchecked, IsUnreached);
}
static void members(auto &Stream, Record<UsedEntry> auto &R) {
  auto &[Where, HasFiles] = R;
  Stream(Where, HasFiles);
}
static void members(auto &Stream, Record<InferredWrapper> auto &R) {
  auto &[Name, Line] = R;
  Stream(Name, Line);
}

static void members(auto &Stream, Record<Report> auto &R) {
  auto &[Findings, Calls, Kernels, Unfinished, Checked, UsedEntries, Covered,
         InferredWrappers, FilesRead, Dump] = R;
  Stream(Findings, Calls, Kernels, Unfinished, Checked, UsedEntries, Covered,
         InferredWrappers, FilesRead, Dump);
}

std::string driver::encodeReport(const Report &R) { return ir::toBytes(R); }

llvm::Expected<Report> driver::decodeReport(llvm::StringRef Bytes) {
  return ir::fromBytes<Report>(Bytes, "report");
}

} // namespace ocltidy
