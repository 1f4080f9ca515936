// The binary forms of outlines and omissions.

#include "checks/ir/Records.h"
#include "checks/program/Outline.h"

using ocltidy::ir::Record;

namespace ocltidy::program {

// Structured bindings stop compiling when a record gains a member.
static void members(auto &Stream, Record<PlaceUse> auto &R) {
  auto &[Key, Stores, Exposed, Lent, Written, Tested] = R;
  Stream(Key, Stores, Exposed, Lent, Written, Tested);
}
static void members(auto &Stream, Record<FunctionUse> auto &R) {
  auto &[Key, Defined, UsesOpenCL, Called, AddressTaken, Overridden, Copied,
         DidNotFit] = R;
  Stream(Key, Defined, UsesOpenCL, Called, AddressTaken, Overridden, Copied,
         DidNotFit);
}
static void members(auto &Stream, Record<LoadedSymbol> auto &R) {
  auto &[Pointer, Function] = R;
  Stream(Pointer, Function);
}
static void members(auto &Stream, Record<Omissions> auto &R) {
  auto &[AreAll, Places, Functions, Loaded] = R;
  Stream(AreAll, Places, Functions, Loaded);
}
static void members(auto &Stream, Record<Reference::Forward> auto &R) {
  auto &[From, To] = R;
  Stream(From, To);
}
static void members(auto &Stream, Record<Reference> auto &R) {
  auto &[Is, IsOpenCL, Key, Name, Forwards] = R;
  Stream(Is, IsOpenCL, Key, Name, Forwards);
}
static void members(auto &Stream, Record<Mention> auto &R) {
  auto &[Use, HoldsHandles] = R;
  Stream(Use, HoldsHandles);
}
static void members(auto &Stream, Record<Definition> auto &R) {
  auto &[Key, Size, Meaning, Origin, IsGlobal, Internal, Inline, Weak,
         PassesHandles, Overrides, References, Mentions] = R;
  Stream(Key, Size, Meaning, Origin, IsGlobal, Internal, Inline, Weak,
         PassesHandles, Overrides, References, Mentions);
}
static void members(auto &Stream, Record<KernelText> auto &R) {
  auto &[Text, File, Offset, Line, Column] = R;
  Stream(Text, File, Offset, Line, Column);
}
static void members(auto &Stream, Record<Outline> auto &R) {
  auto &[Definitions, Loaded, Files, KernelTexts] = R;
  Stream(Definitions, Loaded, Files, KernelTexts);
}

std::string serialize(const Outline &Module) { return ir::toBytes(Module); }
std::string serialize(const Omissions &LeftOut) { return ir::toBytes(LeftOut); }

llvm::Expected<Outline> deserializeOutline(llvm::StringRef Bytes,
                                           llvm::UniqueStringSaver &Strings) {
  return ir::fromBytes<Outline>(Bytes, "outline", &Strings);
}

} // namespace ocltidy::program
