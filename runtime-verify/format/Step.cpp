// Checked access to the keys of a step.

#include "runtime-verify/format/Step.h"

#include "runtime-verify/format/Limits.h"

#include <CL/cl.h>
#include <sstream>

namespace ocltidy::verify {
namespace {

template <typename T>
const T &expect(const T *Found, Step::Key Name, const char *Wanted) {
  if (!Found)
    throw InputError(inQuotes(Name) + " must hold " + Wanted);
  return *Found;
}

uint64_t asNumber(const Step::Atom &Atom, Step::Key Name) {
  return expect(std::get_if<uint64_t>(std::get_if<Literal>(&Atom)), Name,
                "a whole number that is not negative");
}

uint64_t flagNamed(const std::string &Name) {
#define FLAG(F) {#F, F}
  static const std::map<std::string, uint64_t> Flags{
      FLAG(CL_MEM_READ_WRITE),      FLAG(CL_MEM_WRITE_ONLY),
      FLAG(CL_MEM_READ_ONLY),       FLAG(CL_MEM_USE_HOST_PTR),
      FLAG(CL_MEM_ALLOC_HOST_PTR),  FLAG(CL_MEM_COPY_HOST_PTR),
      FLAG(CL_MEM_HOST_WRITE_ONLY), FLAG(CL_MEM_HOST_READ_ONLY),
      FLAG(CL_MEM_HOST_NO_ACCESS),  FLAG(CL_MEM_SVM_FINE_GRAIN_BUFFER),
      FLAG(CL_MEM_SVM_ATOMICS),     FLAG(CL_MAP_READ),
      FLAG(CL_MAP_WRITE),           FLAG(CL_MAP_WRITE_INVALIDATE_REGION)};
#undef FLAG
  const auto Found = Flags.find(Name);
  if (Found == Flags.end())
    throw InputError("unknown flag " + inQuotes(Name));
  return Found->second;
}

} // namespace

void Step::require(Key Name) const {
  if (!has(Name))
    throw InputError(inQuotes(Name) + " is missing");
}

const Step::Atom &Step::atom(Key Name) {
  require(Name);
  Read.insert(Name);
  return expect(std::get_if<Atom>(&Keys.at(Name)), Name, "a single value");
}

const std::vector<Step::Atom> &Step::list(Key Name) {
  static const std::vector<Atom> Empty;
  if (!has(Name))
    return Empty;
  Read.insert(Name);
  return expect(std::get_if<std::vector<Atom>>(&Keys.at(Name)), Name, "a list");
}

bool Step::isText(Key Name) const {
  return has(Name) &&
         std::get_if<std::string>(std::get_if<Atom>(&Keys.at(Name))) != nullptr;
}

bool Step::boolean(Key Name, bool Default) {
  if (!has(Name))
    return Default;
  return expect(std::get_if<bool>(&atom(Name)), Name, "true or false");
}

uint64_t Step::number(Key Name) { return asNumber(atom(Name), Name); }

uint64_t Step::number(Key Name, uint64_t Default) {
  return has(Name) ? number(Name) : Default;
}

std::string Step::text(Key Name) {
  return expect(std::get_if<std::string>(&atom(Name)), Name, "a string");
}

std::string Step::text(Key Name, const std::string &Default) {
  return has(Name) ? text(Name) : Default;
}

ElementType Step::type(Key Name, const ElementType &Default) {
  if (!has(Name))
    return Default;
  if (const auto Type = ElementType::parse(text(Name)))
    return *Type;
  throw InputError("unknown type " + inQuotes(text(Name)));
}

uint64_t Step::flags(uint64_t Default) {
  if (!isText("flags"))
    return number("flags", Default);
  std::string Names = text("flags");
  std::erase(Names, ' ');
  std::istringstream Parts(Names);
  uint64_t Flags = 0;
  for (std::string Name; std::getline(Parts, Name, '|');)
    Flags |= flagNamed(Name);
  return Flags;
}

std::vector<uint64_t> Step::numbers(Key Name) {
  std::vector<uint64_t> Numbers;
  for (const Atom &Entry : list(Name))
    Numbers.push_back(asNumber(Entry, Name));
  return Numbers;
}

std::vector<Literal> Step::literals(Key Name) {
  std::vector<Literal> Literals;
  for (const Atom &Entry : list(Name))
    Literals.push_back(expect(std::get_if<Literal>(&Entry), Name, "numbers"));
  return Literals;
}

std::vector<std::optional<std::string>> Step::namesOrNulls(Key Name) {
  std::vector<std::optional<std::string>> Names;
  for (const Atom &Entry : list(Name)) {
    if (std::holds_alternative<std::monostate>(Entry))
      Names.emplace_back();
    else
      Names.emplace_back(
          expect(std::get_if<std::string>(&Entry), Name, "names or nulls"));
  }
  return Names;
}

void Step::rejectUnreadKeys() const {
  for (const auto &Entry : Keys)
    if (!Read.contains(Entry.first))
      throw InputError("unexpected key " + inQuotes(Entry.first));
}

} // namespace ocltidy::verify
