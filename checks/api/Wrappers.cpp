#include "checks/api/Wrappers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using llvm::StringRef;

namespace ocltidy::api {

static constexpr StringRef FallbackMark = " if unseen";

std::string Wrapper::str() const {
  std::string Text = Name + "(" + llvm::join(Params, ", ") + ") = " + Function;
  llvm::SmallVector<std::string> Fixed;
  for (const auto &[Param, Value] : Constants)
    Fixed.push_back(Param + "=" + std::to_string(Value));
  if (!Fixed.empty())
    Text += "(" + llvm::join(Fixed, ", ") + ")";
  return IsFallback ? Text + FallbackMark.str() : Text;
}

StringRef nameInDescription(const Parameter &Param) {
  // Descriptions call an SVM pointer by one name, where the headers have two.
  return Param.Is == Role::Object      ? "object"
         : Param.Name == "svm_pointer" ? "svm_ptr"
                                       : Param.Name;
}

static const Parameter *findParameter(const Function &Api, StringRef Name) {
  const auto *Found = llvm::find_if(Api.Params, [&](const Parameter &P) {
    return nameInDescription(P) == Name && P.Is != Role::None;
  });
  return Found == Api.Params.end() ? nullptr : Found;
}

Function Wrapper::describe() const {
  const api::Function &Api = *findFunction(Function);
  api::Function Result = Api;
  Result.Described = true;
  // The function may have dealt with a failure itself.
  Result.ReturnsStatus &= !IsFallback;
  Result.Params.clear();
  for (const std::string &Param : Params)
    Result.Params.push_back(Param == "_" ? Parameter()
                                         : *findParameter(Api, Param));
  for (const auto &[Param, Value] : Constants)
    Result.Constants.emplace_back(*findParameter(Api, Param), Value);
  return Result;
}

/// Splits `name(a, b)` into its name and items; the list may be absent.
static bool splitCall(StringRef Text, std::string &Name,
                      llvm::SmallVectorImpl<StringRef> &Items) {
  auto [Head, List] = Text.trim().split('(');
  Name = Head.trim().str();
  if (Text.contains('(') && !List.consume_back(")"))
    return false;
  if (!List.trim().empty())
    for (StringRef Item : llvm::split(List, ','))
      Items.push_back(Item.trim());
  return !Name.empty() && llvm::all_of(Name, [](char C) {
    return llvm::isAlnum(C) || C == '_' || C == ':';
  });
}

static llvm::Expected<Wrapper> parseLine(StringRef Line) {
  auto Fail = [&](const llvm::Twine &Why) {
    return llvm::createStringError(llvm::inconvertibleErrorCode(),
                                   "in '" + Line + "': " + Why);
  };
  auto [Left, Right] = Line.split('=');
  Wrapper Result{.IsFallback = Right.consume_back(FallbackMark)};
  llvm::SmallVector<StringRef> Params, Constants;
  if (!splitCall(Left, Result.Name, Params) ||
      !splitCall(Right, Result.Function, Constants))
    return Fail("expected 'name(parameter, ...) = clFunction'");
  const Function *Api = findFunction(Result.Function);
  if (!Api)
    return Fail("'" + Result.Function + "' is not an OpenCL function");

  llvm::StringSet<> Seen;
  auto Check = [&](StringRef Name) -> llvm::Error {
    if (!Seen.insert(Name).second)
      return Fail("'" + Name + "' is given twice");
    if (findParameter(*Api, Name))
      return llvm::Error::success();
    std::string Known;
    for (const Parameter &Param : Api->Params)
      if (Param.Is != Role::None)
        Known += " " + nameInDescription(Param).str();
    return Fail("'" + Name + "' is not one of" + Known + " _");
  };
  for (StringRef Param : Params) {
    if (Param != "_")
      if (llvm::Error Bad = Check(Param))
        return Bad;
    Result.Params.push_back(Param.str());
  }
  for (StringRef Constant : Constants) {
    auto [Param, Digits] = Constant.split('=');
    int64_t Value = 0;
    if (llvm::Error Bad = Check(Param.trim()))
      return Bad;
    if (Digits.trim().getAsInteger(0, Value))
      return Fail("expected a number after '" + Param.trim() + "='");
    Result.Constants.emplace_back(Param.trim().str(), Value);
  }
  return Result;
}

llvm::Expected<std::vector<Wrapper>> parseWrappers(StringRef Text) {
  std::vector<Wrapper> Wrappers;
  llvm::SmallVector<StringRef> Lines;
  llvm::SplitString(Text, Lines, "\n;");
  for (StringRef Line : Lines) {
    if (Line.trim().empty())
      continue;
    llvm::Expected<Wrapper> Parsed = parseLine(Line.trim());
    if (!Parsed)
      return Parsed.takeError();
    Wrappers.push_back(std::move(*Parsed));
  }
  return Wrappers;
}

} // namespace ocltidy::api
