// Defines and looks up the names of a run.

#include "runtime-verify/plan/ObjectTable.h"

#include "runtime-verify/format/Limits.h"

#include <algorithm>
#include <array>

namespace ocltidy::verify {

Object &ObjectTable::define(const std::string &Name, Object::Kind Is) {
  if (std::ranges::find(Objects, Name, &Object::Name) != Objects.end())
    throw InputError(inQuotes(Name) + " is already defined");
  return Objects.emplace_back(Object{.Is = Is,
                                     .Name = Name,
                                     .Handle = Calls.addSlot(Name),
                                     .Missing = Calls.isInjecting()});
}

Object &ObjectTable::find(Step &S, Step::Key Key, Kinds Allowed) {
  return findNamed(S, S.text(Key), Allowed);
}

Object &ObjectTable::findNamed(Step &S, const std::string &Name,
                               Kinds Allowed) {
  static constexpr std::array KindNames{"host memory", "SVM",      "a mapping",
                                        "a buffer",    "an image", "a sampler",
                                        "a kernel",    "an event", "a context",
                                        "a program",   "a queue"};
  static_assert(KindNames.size() ==
                static_cast<size_t>(Object::Kind::Queue) + 1);

  const auto Found = std::ranges::find(Objects, Name, &Object::Name);
  if (Found == Objects.end())
    throw InputError(inQuotes(Name) + " is not defined");
  if (std::ranges::find(Allowed, Found->Is) == Allowed.end())
    throw InputError(inQuotes(Name) + " is " +
                     KindNames[static_cast<size_t>(Found->Is)] + ", which " +
                     inQuotes(S.text("op")) + " cannot take here");
  return *Found;
}

Object &ObjectTable::memObject(Step &S, Step::Key Key) {
  return find(S, Key, {Object::Kind::Buffer, Object::Kind::Image});
}

Object &ObjectTable::hostMemory(Step &S, Step::Key Key) {
  return find(S, Key,
              {Object::Kind::Host, Object::Kind::Svm, Object::Kind::Mapping});
}

} // namespace ocltidy::verify
