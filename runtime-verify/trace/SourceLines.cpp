// Reads DWARF. It uses libdw and not libdwfl, whose lookups need the
// .debug_aranges that Clang omits, and may download debug files.

#include "runtime-verify/trace/SourceLines.h"

#include "runtime-verify/trace/Libdw.h"

#include <algorithm>
#include <dwarf.h>
#include <fcntl.h>
#include <optional>
#include <unistd.h>

namespace ocltidy::verify {
namespace {

/// Goes into the children of the entries for which \p Visit says so.
template <typename Visitor> void walk(Dwarf_Die Parent, const Visitor &Visit) {
  Dwarf_Die Child;
  for (int End = libdw().child(&Parent, &Child); End == 0;
       End = libdw().siblingof(&Child, &Child))
    if (Visit(Child))
      walk(Child, Visit);
}

std::string_view nameOf(Dwarf_Die Entry) {
  const char *Name = libdw().diename(&Entry);
  return Name ? Name : "";
}

Dwarf_Word number(Dwarf_Die Entry, unsigned Key) {
  Dwarf_Attribute Attribute;
  Dwarf_Word Value = 0;
  libdw().formudata(libdw().attr(&Entry, Key, &Attribute), &Value);
  return Value;
}

Dwarf_Addr address(Dwarf_Die Entry, unsigned Key) {
  Dwarf_Attribute Attribute;
  Dwarf_Addr Value = 0;
  libdw().formaddr(libdw().attr(&Entry, Key, &Attribute), &Value);
  return Value;
}

/// A call that an optimising compiler has described, in DWARF 5's or GNU's way.
struct CallSite {
  /// Empty for a call through a pointer.
  std::string_view Callee;
  /// Within the instruction.
  Dwarf_Addr Address = 0;
  bool IsTail = false;
};

std::vector<CallSite> callsIn(Dwarf_Die Function) {
  std::vector<CallSite> Calls;
  walk(Function, [&](Dwarf_Die Entry) {
    const int Tag = libdw().tag(&Entry);
    if (Tag != DW_TAG_call_site && Tag != DW_TAG_GNU_call_site)
      return Tag != DW_TAG_subprogram;
    const bool Gnu = Tag == DW_TAG_GNU_call_site;
    CallSite &Call = Calls.emplace_back();
    Dwarf_Attribute Origin;
    Dwarf_Die Callee;
    if (libdw().attr(&Entry, Gnu ? DW_AT_abstract_origin : DW_AT_call_origin,
                     &Origin) &&
        libdw().formref_die(&Origin, &Callee))
      Call.Callee = nameOf(Callee);
    const Dwarf_Addr Return =
        address(Entry, Gnu ? DW_AT_low_pc : DW_AT_call_return_pc);
    Call.Address = Return ? Return - 1 : address(Entry, DW_AT_call_pc);
    Call.IsTail = libdw().hasattr(&Entry, Gnu ? DW_AT_GNU_tail_call
                                              : DW_AT_call_tail_call);
    return false;
  });
  return Calls;
}

/// What is known about the call at one address.
struct CodePlace {
  std::vector<SourceLine> Lines;
  std::string_view Function;
  std::string_view Callee;
};

class Unit {
public:
  explicit Unit(Dwarf_Die Root) : Root(Root) {}

  bool holds(Dwarf_Addr Address) { return libdw().haspc(&Root, Address) > 0; }

  CodePlace locate(Dwarf_Addr Address) {
    CodePlace Place;
    Dwarf_Line *Row = libdw().getsrc_die(&Root, Address);
    int Line = 0;
    if (libdw().lineno(Row, &Line) != 0)
      return Place;
    for (Dwarf_Die Function : functions()) {
      if (libdw().haspc(&Function, Address) <= 0)
        continue;
      Place.Function = nameOf(Function);
      Place.Lines = inlinedCalls(Function, Address);
      for (const CallSite &Call : callsIn(Function))
        if (Call.Address == Address)
          Place.Callee = Call.Callee;
      break;
    }
    Place.Lines.push_back({fullPath(libdw().linesrc(Row, nullptr, nullptr)),
                           static_cast<unsigned>(Line)});
    std::ranges::reverse(Place.Lines);
    return Place;
  }

  /// The places where \p Caller may jump to \p Callee and leave no frame.
  std::vector<Dwarf_Addr> tailCalls(std::string_view Caller,
                                    std::string_view Callee) {
    std::vector<Dwarf_Addr> Found;
    for (const Dwarf_Die Function : functions())
      if (nameOf(Function) == Caller)
        for (const CallSite &Call : callsIn(Function))
          if (Call.IsTail && (Call.Callee == Callee || Call.Callee.empty()))
            Found.push_back(Call.Address);
    return Found;
  }

private:
  const std::vector<Dwarf_Die> &functions() {
    if (Functions)
      return *Functions;
    std::vector<Dwarf_Die> Found;
    // GCC describes a lambda's code inside the function that defines it.
    walk(Root, [&](Dwarf_Die Entry) {
      if (libdw().tag(&Entry) != DW_TAG_subprogram)
        return libdw().haschildren(&Entry) > 0;
      if (libdw().hasattr(&Entry, DW_AT_low_pc) ||
          libdw().hasattr(&Entry, DW_AT_ranges))
        Found.push_back(Entry);
      return !libdw().hasattr(&Entry, DW_AT_declaration);
    });
    return Functions.emplace(std::move(Found));
  }

  /// Outermost first.
  std::vector<SourceLine> inlinedCalls(Dwarf_Die Function, Dwarf_Addr Address) {
    std::vector<SourceLine> Lines;
    Dwarf_Files *Files = nullptr;
    libdw().getsrcfiles(&Root, &Files, nullptr);
    walk(Function, [&](Dwarf_Die Scope) {
      const int Tag = libdw().tag(&Scope);
      if (Tag != DW_TAG_inlined_subroutine)
        return Tag == DW_TAG_lexical_block;
      if (libdw().haspc(&Scope, Address) <= 0)
        return false;
      Lines.push_back(
          {fullPath(libdw().filesrc(Files, number(Scope, DW_AT_call_file),
                                    nullptr, nullptr)),
           static_cast<unsigned>(number(Scope, DW_AT_call_line))});
      return true;
    });
    return Lines;
  }

  std::string fullPath(const char *File) {
    if (!File)
      return "";
    Dwarf_Attribute Attribute;
    const char *Folder =
        libdw().formstring(libdw().attr(&Root, DW_AT_comp_dir, &Attribute));
    return *File == '/' || !Folder ? File : std::string(Folder) + "/" + File;
  }

  Dwarf_Die Root;
  std::optional<std::vector<Dwarf_Die>> Functions;
};

} // namespace

class SourceLines::Module {
public:
  explicit Module(const std::string &Path) {
    if (!libdw().begin)
      return;
    const int File = open(Path.c_str(), O_RDONLY | O_CLOEXEC);
    if (File < 0)
      return;
    Debug.reset(libdw().begin(File, DWARF_C_READ));
    close(File); // libdw has mapped it.
    Dwarf_CU *Next = nullptr;
    Dwarf_Die Root;
    while (Debug && libdw().get_units(Debug.get(), Next, &Next, nullptr,
                                      nullptr, &Root, nullptr) == 0)
      Units.emplace_back(Root);
  }

  const CodePlace &locate(Dwarf_Addr Address) {
    const auto [Known, IsNew] = Places.try_emplace(Address);
    for (size_t I = 0; IsNew && I < Units.size(); ++I)
      if (Units[I].holds(Address))
        return Known->second = Units[I].locate(Address);
    return Known->second;
  }

  /// Null unless there is exactly one such call.
  const CodePlace *locateTailCall(std::string_view Caller,
                                  std::string_view Callee) {
    const auto [Known, IsNew] = TailCalls.try_emplace({Caller, Callee});
    std::vector<Dwarf_Addr> &Found = Known->second;
    for (size_t I = 0; IsNew && I < Units.size() && Found.empty(); ++I)
      Found = Units[I].tailCalls(Caller, Callee);
    return Found.size() == 1 ? &locate(Found.front()) : nullptr;
  }

private:
  std::unique_ptr<Dwarf, decltype(Libdw::end)> Debug{nullptr, libdw().end};
  std::vector<Unit> Units;
  std::map<Dwarf_Addr, CodePlace> Places;
  std::map<std::pair<std::string_view, std::string_view>,
           std::vector<Dwarf_Addr>>
      TailCalls;
};

SourceLines::SourceLines() = default;
SourceLines::~SourceLines() = default;

SourceStack SourceLines::resolve(std::span<const CodeAddress> Callers,
                                 std::string_view Called) {
  SourceStack Stack;
  bool Innermost = true;
  const auto Append = [&](const CodePlace *Place) {
    if (Innermost)
      Stack.Unlocated =
          !Place || Place->Lines.empty() || Place->Lines.front().Line == 0;
    Innermost = false;
    if (Place)
      Stack.Lines.insert(Stack.Lines.end(), Place->Lines.begin(),
                         Place->Lines.end());
  };

  for (const auto &[Path, Offset] : Callers) {
    std::unique_ptr<Module> &Code = Modules[std::string(Path)];
    if (!Code)
      Code = std::make_unique<Module>(std::string(Path));
    const CodePlace &Place = Code->locate(Offset);
    if (!Place.Callee.empty() && !Called.empty() && Place.Callee != Called)
      Append(Code->locateTailCall(Place.Callee, Called));
    Append(&Place);
    Called = Place.Function;
  }
  Stack.Unlocated |= Innermost;
  return Stack;
}

} // namespace ocltidy::verify
