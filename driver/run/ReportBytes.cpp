// The binary form of a report: a version, then each member in order.

#include "driver/run/ReportBytes.h"
#include "checks/ir/ByteStream.h"
#include <limits>

using namespace llvm;

namespace ocltidy::driver {
namespace {

constexpr unsigned FormatVersion = 1;

using ir::Record;

// Structured bindings stop compiling when a record gains a member.
void members(auto &Stream, Record<Position> auto &R) {
  auto &[File, Line, Column, Offset] = R;
  Stream(File, Line, Column, Offset);
}
void members(auto &Stream, Record<Note> auto &R) {
  auto &[At, Message] = R;
  Stream(At, Message);
}
void members(auto &Stream, Record<Edit> auto &R) {
  auto &[At, Length, Text] = R;
  Stream(At, Length, Text);
}
void members(auto &Stream, Record<Finding> auto &R) {
  auto &[Check, At, Message, Notes, Fix, Witness] = R;
  Stream(Check, At, Message, Notes, Fix, Witness);
}
void members(auto &Stream, Record<KernelBinding> auto &R) {
  auto &[Name, At, WhyUnbound] = R;
  Stream(Name, At, WhyUnbound);
}
void members(auto &Stream, Record<CutShort> auto &R) {
  auto &[Function, At] = R;
  Stream(Function, At);
}
void members(auto &Stream, Record<Report> auto &R) {
  auto &[Findings, Calls, Kernels, Unfinished, InferredWrappers, Dump] = R;
  Stream(Findings, Calls, Kernels, Unfinished, InferredWrappers, Dump);
}

struct Writer {
  void operator()(const auto &...Values) { (write(Values), ...); }

  void write(unsigned Value) { Out.number(Value); }
  void write(const std::string &Text) { Out.text(Text); }
  void write(const auto &R) { members(*this, R); }
  template <typename T> void write(const std::vector<T> &Items) {
    Out.number(Items.size());
    for (const T &Item : Items)
      write(Item);
  }

  ir::ByteWriter Out;
};

struct Reader {
  void operator()(auto &...Values) { (read(Values), ...); }

  void read(unsigned &Value) {
    Value = In.numberUpTo(std::numeric_limits<unsigned>::max());
  }
  void read(std::string &Text) { Text = In.text(); }
  void read(auto &R) { members(*this, R); }
  template <typename T> void read(std::vector<T> &Items) {
    for (size_t Left = In.count(); Left != 0 && !In.fault(); --Left)
      read(Items.emplace_back());
  }

  ir::ByteReader In;
};

} // namespace

std::string encodeReport(const Report &R) {
  Writer Stream;
  Stream(FormatVersion, R);
  return Stream.Out.take();
}

Expected<Report> decodeReport(StringRef Bytes) {
  Reader Stream{ir::ByteReader(Bytes)};
  if (Stream.In.number() != FormatVersion)
    Stream.In.fail("it has another format");
  Report Result;
  Stream(Result);
  if (const char *Fault = Stream.In.fault())
    return createStringError(Twine("malformed report: ") + Fault);
  return Result;
}

} // namespace ocltidy::driver
