// A module survives its binary form, and damaged bytes are refused or harmless.

#include "checks/ir/Serialize.h"
#include <gtest/gtest.h>
#include <random>

namespace ocltidy::ir {
namespace {

/// struct list { struct list *next; }; int f(struct list l) { g(l.next, -5); }
struct SerializeTest : testing::Test {
  SerializeTest() {
    M.MainFile = M.make(File{"/a.c"});
    M.Directory = "/";
    M.BindingsThrow = true;
    Pointer->Element = Record;
    Record->Fields = M.copy<const Field *>({Next});

    Local->Loc = {M.MainFile, 900, 40, 7, 1};
    Member->Member = Next;
    Member->Loc = {M.MainFile, 10, 2, 3, 0};
    Number->Value = -5;
    Number->Text = llvm::StringRef("a\0b", 3);
    Call->Target = M.make(Callee{.Name = "g", .Result = Int, .NoReturn = true});
    F->Locals = M.copy<Variable>({{"l", Record}});
    M.Functions = {F};
    M.Globals = {M.make(Global{"key", {"n", Int}, Number, true})};
  }

  Node *node(Op Kind, llvm::ArrayRef<const Node *> Operands = {}) {
    return M.make(Node{.Kind = Kind, .Ty = Int, .Operands = M.copy(Operands)});
  }

  std::string fault() const {
    return toString(deserialize(serialize(M)).takeError());
  }

  Module M;
  Type *Int = M.make(Type{.Kind = TypeKind::Integer, .Name = "int", .Size = 4});
  Type *Record = M.make(Type{.Kind = TypeKind::Record, .Name = "list"});
  Type *Pointer = M.make(Type{.Kind = TypeKind::Pointer});
  Field *Next = M.make(Field{.Name = "next", .Ty = Pointer});
  Node *Local = node(Op::Local);
  Node *Member = node(Op::Member, {Local});
  Node *Number = node(Op::Integer);
  Node *Call = node(Op::Call, {Member, Number});
  Function *F = M.make(
      Function{.Name = "f", .ParamCount = 1, .Result = Int, .Body = Call});
};

TEST_F(SerializeTest, KeepsValuesCyclesAndSharing) {
  const std::string Bytes = serialize(M);
  const std::unique_ptr<Module> Copy = cantFail(deserialize(Bytes));
  EXPECT_EQ(serialize(*Copy), Bytes);
  EXPECT_TRUE(Copy->BindingsThrow);

  const Node &Body = *Copy->Functions.at(0)->Body;
  EXPECT_TRUE(Body.Target->NoReturn);
  EXPECT_EQ(Body[1].Value, -5);
  EXPECT_EQ(Body[1].Text, Number->Text);
  EXPECT_EQ(Body[1].Ty, Copy->Globals.at(0)->Init->Ty);
  EXPECT_EQ(Body[0][0].Loc.In, Copy->MainFile);
  EXPECT_EQ(Body[0][0].Loc.Offset, 900U);
  EXPECT_EQ(Body[0].Loc.Line, 2U);

  const Type *List = Copy->Functions[0]->params()[0].Ty;
  EXPECT_EQ(List->Fields[0], Body[0].Member);
  EXPECT_EQ(List->Fields[0]->Ty->Element, List);
}

TEST_F(SerializeTest, LoadsOnlyTheDefinitionsThatAreWanted) {
  const auto Part = cantFail(
      deserialize(serialize(M), [](size_t Position) { return Position == 1; }));
  EXPECT_TRUE(Part->Functions.empty());
  EXPECT_EQ(Part->Globals.at(0)->Init->Value, -5);
}

TEST_F(SerializeTest, KeepsNumbersOfEveryWidth) {
  for (unsigned Bit = 0; Bit != 64; ++Bit)
    for (const uint64_t Bits : {1ULL << Bit, ~(1ULL << Bit), ~0ULL << Bit}) {
      Number->Value = static_cast<int64_t>(Int->Size = Bits);
      const auto Copy = cantFail(deserialize(serialize(M)));
      EXPECT_EQ(Copy->Globals[0]->Init->Value, Number->Value);
      EXPECT_EQ(Copy->Globals[0]->Init->Ty->Size, Bits);
    }
}

TEST_F(SerializeTest, RefusesWrongOperandCounts) {
  for (const Op Kind : {Op::Integer, Op::Load, Op::If, Op::Throw, Op::Return}) {
    Call->Kind = Kind;
    EXPECT_EQ(fault(),
              "malformed module: a node lacks what its kind calls for");
  }
  Call->Kind = Op::Add;
  EXPECT_EQ(fault(), "");
}

TEST_F(SerializeTest, RefusesMissingReferences) {
  const auto Without = [&](auto *&Reference) {
    auto *Old = std::exchange(Reference, nullptr);
    const std::string Fault = fault();
    Reference = Old;
    return Fault;
  };
  EXPECT_NE(Without(Local->Ty), "");
  EXPECT_NE(Without(Member->Member), "");
  EXPECT_NE(Without(Call->Target), "");
  EXPECT_NE(Without(Next->Ty), "");
  EXPECT_NE(Without(Pointer->Element), "");
  EXPECT_NE(Without(F->Body), "");
  EXPECT_NE(Without(M.MainFile), "");
  EXPECT_EQ(fault(), "");
}

TEST_F(SerializeTest, RefusesALocalOutOfRange) {
  Local->Value = 1;
  EXPECT_EQ(fault(),
            "malformed module: code uses a local that it does not have");
}

TEST_F(SerializeTest, RefusesARecordThatHoldsItself) {
  Next->Ty = Record;
  EXPECT_EQ(fault(), "malformed module: a type contains itself");
}

TEST_F(SerializeTest, RefusesAnotherVersion) {
  std::string Bytes = serialize(M);
  Bytes[5] = 99;
  EXPECT_TRUE(toString(deserialize(Bytes).takeError())
                  .starts_with("the module has format 99"));
}

TEST_F(SerializeTest, RefusesEveryTruncation) {
  const std::string Bytes = serialize(M);
  for (size_t Size = 0; Size != Bytes.size(); ++Size)
    EXPECT_NE(toString(deserialize(Bytes.substr(0, Size)).takeError()), "");
}

TEST_F(SerializeTest, WhatSurvivesDamageIsAWholeModule) {
  const std::string Bytes = serialize(M);
  std::mt19937 Random(1);
  unsigned Accepted = 0;
  for (unsigned Round = 0; Round != 20000; ++Round) {
    std::string Damaged = Bytes;
    for (unsigned Left = 1 + Random() % 3; Left != 0; --Left)
      Damaged[Random() % Damaged.size()] =
          static_cast<char>(Random() % (Round % 2 ? 256 : 6));
    auto Copy = deserialize(Damaged);
    if (!Copy) {
      consumeError(Copy.takeError());
      continue;
    }
    ++Accepted;
    ASSERT_EQ(toString(deserialize(serialize(**Copy)).takeError()), "");
  }
  EXPECT_GT(Accepted, 0U);
}

} // namespace
} // namespace ocltidy::ir
