// The IR of every C file under test/checks survives its binary form.

#include "checks/ir/Serialize.h"
#include "driver/parse/Parser.h"
#include <filesystem>
#include <gtest/gtest.h>

namespace ocltidy::ir {
namespace {

void expectSame(const Node &A, const Node &B) {
  const auto Members = [](const Node &N) {
    return std::tuple(N.Kind, N.Value, N.Text.str(), N.Loc.Offset, N.Loc.Line,
                      N.Ty ? N.Ty->Name.str() : "", N.Ty ? N.Ty->Size : 0,
                      N.Operands.size());
  };
  ASSERT_EQ(Members(A), Members(B));
  for (const auto [X, Y] : llvm::zip_equal(A.Operands, B.Operands)) {
    ASSERT_EQ(!X, !Y);
    if (X)
      expectSame(*X, *Y);
  }
}

TEST(RoundTripTest, RealModulesComeBackTheSame) {
  unsigned Functions = 0;
  for (const auto &Entry :
       std::filesystem::recursive_directory_iterator(OPENCL_TIDY_CHECK_TESTS)) {
    const std::filesystem::path &Path = Entry.path();
    if (Path.extension() != ".c" || Path.parent_path().filename() == "Inputs")
      continue;
    SCOPED_TRACE(Path);
    auto Parsed =
        driver::parseFile({"cc", Path}, llvm::vfs::getRealFileSystem());
    ASSERT_EQ(toString(Parsed.takeError()), "");
    const std::string Bytes = serialize(**Parsed);
    auto Copy = deserialize(Bytes);
    ASSERT_EQ(toString(Copy.takeError()), "");
    EXPECT_TRUE(serialize(**Copy) == Bytes);
    ASSERT_EQ((*Copy)->Functions.size(), (*Parsed)->Functions.size());
    for (const auto [A, B] :
         llvm::zip_equal((*Parsed)->Functions, (*Copy)->Functions)) {
      expectSame(*A->Body, *B->Body);
      ++Functions;
    }
  }
  EXPECT_GT(Functions, 100U);
}

} // namespace
} // namespace ocltidy::ir
