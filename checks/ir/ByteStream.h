// Variable-length numbers and counted text: what stored formats are made of.

#ifndef OPENCL_TIDY_CHECKS_IR_BYTESTREAM_H
#define OPENCL_TIDY_CHECKS_IR_BYTESTREAM_H

#include "llvm/ADT/StringRef.h"
#include <concepts>
#include <cstdint>
#include <string>
#include <utility>

namespace ocltidy::ir {

/// R or const R, so that one list of members serves reading and writing.
template <typename T, typename R>
concept Record = std::same_as<std::remove_const_t<T>, R>;

class ByteWriter {
public:
  void number(uint64_t Value) {
    for (; Value >= 0x80; Value >>= 7)
      Bytes.push_back(static_cast<char>(Value | 0x80));
    Bytes.push_back(static_cast<char>(Value));
  }
  /// Keeps small negative numbers short by moving the sign to the lowest bit.
  void signedNumber(int64_t Value) {
    number((static_cast<uint64_t>(Value) << 1) ^
           static_cast<uint64_t>(Value >> 63));
  }
  void text(llvm::StringRef Text) {
    number(Text.size());
    raw(Text);
  }
  void raw(llvm::StringRef Text) { Bytes.append(Text.data(), Text.size()); }

  const std::string &bytes() const { return Bytes; }
  std::string take() { return std::exchange(Bytes, {}); }

private:
  std::string Bytes;
};

/// Reads untrusted bytes. After the first fault every read yields zero or
/// nothing, so a caller need only look at fault() in the end.
class ByteReader {
public:
  explicit ByteReader(llvm::StringRef Bytes) : Rest(Bytes) {}

  uint64_t number() {
    uint64_t Value = 0;
    for (unsigned Shift = 0; Shift < 64 && !Rest.empty(); Shift += 7) {
      const auto Byte = static_cast<uint8_t>(Rest.front());
      Rest = Rest.drop_front();
      Value |= static_cast<uint64_t>(Byte & 0x7f) << Shift;
      if (Byte < 0x80)
        return Value;
    }
    return fail("a number is cut short");
  }
  uint64_t numberUpTo(uint64_t Limit) {
    const uint64_t Value = number();
    return Value <= Limit ? Value : fail("a number is out of range");
  }
  int64_t signedNumber() {
    const uint64_t Value = number();
    return static_cast<int64_t>((Value >> 1) ^ -(Value & 1));
  }
  /// The length of a list whose items take at least a byte each.
  size_t count() {
    const uint64_t Value = number();
    return Value <= Rest.size() ? Value : fail("a list is cut short");
  }
  llvm::StringRef text() { return raw(count()); }
  llvm::StringRef raw(size_t Size) {
    if (Size > Rest.size())
      Size = fail("the data is cut short");
    const llvm::StringRef Text = Rest.take_front(Size);
    Rest = Rest.drop_front(Size);
    return Text;
  }
  llvm::StringRef rest() const { return Rest; }

  /// Returns 0, for the read that failed.
  uint64_t fail(const char *Why) {
    if (!Fault)
      Fault = Why;
    Rest = {};
    return 0;
  }
  /// Null while all is well.
  const char *fault() const { return Fault; }

private:
  llvm::StringRef Rest;
  const char *Fault = nullptr;
};

} // namespace ocltidy::ir

#endif
