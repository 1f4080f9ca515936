// Writes and reads plain records. A record lists its members once, for both
// directions, in a function `members(Stream, Record)` of its own namespace.

#ifndef OPENCL_TIDY_CHECKS_IR_RECORDS_H
#define OPENCL_TIDY_CHECKS_IR_RECORDS_H

#include "checks/ir/ByteStream.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/StringSaver.h"
#include <limits>
#include <vector>

namespace ocltidy::ir {

template <typename T>
concept SmallNumber = std::is_enum_v<T> || std::is_unsigned_v<T>;

struct RecordWriter {
  void operator()(const auto &...Values) { (write(Values), ...); }

  template <typename T> void write(const T &Value) {
    if constexpr (SmallNumber<T>)
      Out.number(static_cast<uint64_t>(Value));
    else if constexpr (std::convertible_to<T, llvm::StringRef>)
      Out.text(Value);
    else
      members(*this, Value);
  }
  template <typename T> void write(const std::vector<T> &Items) {
    Out.number(Items.size());
    for (const T &Item : Items)
      write(Item);
  }

  ByteWriter Out;
};

struct RecordReader {
  void operator()(auto &...Values) { (read(Values), ...); }

  template <typename T> void read(T &Value) {
    if constexpr (std::is_enum_v<T>)
      Value = static_cast<T>(In.numberUpTo(static_cast<uint64_t>(T::Last)));
    else if constexpr (SmallNumber<T>)
      Value = static_cast<T>(In.numberUpTo(std::numeric_limits<T>::max()));
    else
      members(*this, Value);
  }
  void read(std::string &Text) { Text = In.text(); }
  void read(llvm::StringRef &Text) { Text = Strings->save(In.text()); }
  template <typename T> void read(std::vector<T> &Items) {
    for (size_t Left = In.count(); Left != 0 && !In.fault(); --Left)
      read(Items.emplace_back());
    Items.shrink_to_fit();
  }

  ByteReader In;
  /// Holds the text of members that do not own theirs.
  llvm::UniqueStringSaver *Strings = nullptr;
};

std::string toBytes(const auto &Value) {
  RecordWriter Stream;
  Stream(Value);
  return Stream.Out.take();
}

/// \p What names a T in the error.
template <typename T>
llvm::Expected<T> fromBytes(llvm::StringRef Bytes, llvm::StringRef What,
                            llvm::UniqueStringSaver *Strings = nullptr) {
  RecordReader Stream{ByteReader(Bytes), Strings};
  T Value;
  Stream(Value);
  if (const char *Fault = Stream.In.fault())
    return llvm::createStringError("malformed " + What + ": " + Fault);
  return Value;
}

} // namespace ocltidy::ir

#endif
