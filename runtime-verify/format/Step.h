// One step of a witness: an operation and its keys, with checked access.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_FORMAT_STEP_H
#define OPENCL_TIDY_RUNTIME_VERIFY_FORMAT_STEP_H

#include "runtime-verify/format/ElementType.h"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

namespace ocltidy::verify {

/// Reading a key that is missing or of another kind throws InputError. A step
/// remembers which keys were read, so the code that gives an operation its
/// meaning is also its schema.
class Step {
public:
  /// std::monostate stands for null.
  using Atom = std::variant<std::monostate, bool, Literal, std::string>;
  using Value = std::variant<Atom, std::vector<Atom>>;
  using Key = const std::string &;

  /// Its place in the witness, such as `flagged[2]`.
  std::string Where;
  std::map<std::string, Value> Keys;

  bool has(Key Name) const { return Keys.contains(Name); }
  bool isText(Key Name) const;

  bool boolean(Key Name, bool Default);
  uint64_t number(Key Name);
  uint64_t number(Key Name, uint64_t Default);
  std::string text(Key Name);
  std::string text(Key Name, const std::string &Default);
  ElementType type(Key Name, const ElementType &Default = {});
  /// A number, or names of CL_MEM_* and CL_MAP_* flags joined by `|`.
  uint64_t flags(uint64_t Default = 0);

  /// The lists are empty when the key is missing.
  std::vector<uint64_t> numbers(Key Name);
  std::vector<Literal> literals(Key Name);
  std::vector<std::optional<std::string>> namesOrNulls(Key Name);

  void require(Key Name) const;
  void rejectUnreadKeys() const;

private:
  const Atom &atom(Key Name);
  const std::vector<Atom> &list(Key Name);

  std::set<std::string> Read;
};

inline std::string inQuotes(const std::string &Text) {
  return "'" + Text + "'";
}

} // namespace ocltidy::verify

#endif
