// Prints a plan's calls as C. Text from the findings file appears only in
// escaped string literals and in identifiers reduced to letters and digits.

#include "runtime-verify/report/Reproducer.h"

#include "runtime-verify/Embedded.h"
#include "runtime-verify/format/Limits.h"
#include "spec/Errors.h"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

namespace ocltidy::verify {
namespace {

constexpr size_t LongestName = 48;
constexpr size_t WordsInALine = 4;

std::string onlyAlphanumerics(const std::string &Text, char Replacement) {
  std::string Result = Text.substr(0, LongestName);
  for (char &C : Result)
    if (!((C >= 'a' && C <= 'z') || (C >= 'A' && C <= 'Z') ||
          (C >= '0' && C <= '9')))
      C = Replacement;
  return Result;
}

std::string stringLiteral(const std::string &Text) {
  std::string Result = "\"";
  for (const char Signed : Text) {
    const auto C = static_cast<unsigned char>(Signed);
    if (C == '\n')
      Result += "\\n\"\n      \"";
    // Two question marks would begin a trigraph.
    else if (C == '"' || C == '\\' || C == '?')
      Result += {'\\', Signed};
    else if (C >= ' ' && C <= '~')
      Result += Signed;
    else
      Result += {'\\', static_cast<char>('0' + (C >> 6)),
                 static_cast<char>('0' + ((C >> 3) & 7)),
                 static_cast<char>('0' + (C & 7))};
  }
  return Result + '"';
}

std::string numberLiteral(uint64_t Value) {
  return std::to_string(Value) + (Value > INT32_MAX ? "u" : "");
}

class Printer {
public:
  Printer(std::ostream &Out, const Plan &Calls) : Out(Out), Calls(Calls) {}

  void print(const FindingHeader &Header) {
    Out << ReproducerPrelude << "\nconst char *describeFinding(void) {\n"
        << "  return "
        << stringLiteral(Header.Place + ": " + Header.Message + " [" +
                         Header.Check + "]")
        << ";\n}\n\nconst char *errorName(cl_int Code) {\n  switch (Code) {\n";
    for (const auto &[Code, Name] : spec::ErrorNames)
      Out << "  case " << Code << ": return \"" << Name << "\";\n";
    Out << "  default: return \"an error\";\n  }\n}\n\n";

    for (size_t I = static_cast<size_t>(Slot::Device) + 1;
         I < Calls.SlotNames.size(); ++I)
      Out << "void *" << variable(static_cast<Slot>(I)) << ";\n";
    printRun("prologue", Calls.Prologue);
    printRun("control", Calls.Control);
    printRun("flagged", Calls.Flagged);
  }

private:
  std::string variable(Slot Which) const {
    if (Which == Slot::Null)
      return "NULL";
    if (Which == Slot::Platform || Which == Slot::Device)
      return Which == Slot::Platform ? "Platform" : "Device";
    // The prefix keeps it apart from keywords, macros and other variables.
    const auto Index = static_cast<size_t>(Which);
    return "v" + std::to_string(Index) + "_" +
           onlyAlphanumerics(Calls.SlotNames[Index], '_');
  }

  void printWords(const Argument &A) {
    for (size_t I = 0; I < A.Words.size(); ++I) {
      if (I != 0)
        Out << (A.Is == Argument::Kind::Bytes && I % WordsInALine == 0
                    ? ",\n      "
                    : ", ");
      if (A.Is == Argument::Kind::Handles)
        Out << variable(static_cast<Slot>(A.Words[I]));
      else if (A.Is == Argument::Kind::Bytes)
        Out << "0x" << std::hex << A.Words[I] << std::dec;
      else
        Out << numberLiteral(A.Words[I]);
    }
  }

  void printArgument(const Argument &A) {
    switch (A.Is) {
    case Argument::Kind::Number:
      Out << numberLiteral(A.Number);
      break;
    case Argument::Kind::Pointer:
      if (A.Number == 0)
        Out << variable(A.Variable);
      else
        Out << "at(" << variable(A.Variable) << ", " << numberLiteral(A.Number)
            << ')';
      break;
    case Argument::Kind::AddressOf:
      Out << "(void *)&" << variable(A.Variable);
      break;
    case Argument::Kind::Sizes:
    case Argument::Kind::Bytes:
    case Argument::Kind::Handles:
      Out << (A.Is == Argument::Kind::Handles ? "HANDLES(" : "WORDS(");
      printWords(A);
      Out << ')';
      break;
    case Argument::Kind::Text:
      Out << stringLiteral(A.Text);
      break;
    case Argument::Kind::TextList:
      Out << "(const char *[]){\n      " << stringLiteral(A.Text) << '}';
      break;
    case Argument::Kind::Status:
      Out << "&Status";
      break;
    }
  }

  void printCall(const Call &C) {
    if (C.Result == Slot::Null)
      Out << (C.Injected ? "  SPOILED_CALL(" : "  CALL(");
    else
      Out << (C.Injected ? "  SPOILED_MAKE(" : "  MAKE(") << variable(C.Result)
          << ", ";
    Out << C.Function << ", (";
    for (const Argument &A : C.Arguments) {
      Out << (&A == C.Arguments.data() ? "" : ", ");
      printArgument(A);
    }
    Out << "));\n";
  }

  void printRun(const char *Name, const std::vector<Call> &Run) {
    Out << "\nint " << Name << "(void) {\n";
    for (const Call &C : Run)
      printCall(C);
    Out << "  return 1;\n}\n";
  }

  std::ostream &Out;
  const Plan &Calls;
};

} // namespace

void writeReproducer(const std::string &Directory, size_t Number,
                     const FindingHeader &Header, const Plan &Calls) {
  std::error_code Error;
  std::filesystem::create_directories(Directory, Error);
  if (Error)
    throw InputError("cannot create " + inQuotes(Directory) + ": " +
                     Error.message());
  const std::string Path = Directory + "/" + std::to_string(Number) + "-" +
                           onlyAlphanumerics(Header.Check, '-') + ".c";
  std::ofstream Out(Path);
  Printer(Out, Calls).print(Header);
  Out.close();
  if (!Out)
    throw InputError("cannot write " + inQuotes(Path) + ": " +
                     std::strerror(errno));
}

} // namespace ocltidy::verify
