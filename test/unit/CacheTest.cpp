// A cached value is found exactly while all that it asked about is unchanged.

#include "driver/cache/Cache.h"
#include "test/unit/ScratchFolder.h"

namespace ocltidy::driver {
namespace {

struct CacheTest : testing::Test {
  Cache open(const char *Tool = "tool") const {
    return {Folder.path("cache"), Tool};
  }
  void store() const { open().store("key", Files->inputs(), "value"); }
  bool isHit() const { return open().find("key") == "value"; }

  ScratchFolder Folder;
  llvm::IntrusiveRefCntPtr<RecordingFileSystem> Files =
      llvm::makeIntrusiveRefCnt<RecordingFileSystem>();
};

TEST_F(CacheTest, GoesByKeyAndTool) {
  store();
  EXPECT_TRUE(isHit());
  EXPECT_FALSE(open().find("other"));
  EXPECT_FALSE(open("newer tool").find("key"));
}

TEST_F(CacheTest, GoesByContentNotTime) {
  Folder.write("a.h", "one");
  ASSERT_FALSE(Files->setCurrentWorkingDirectory(Folder.path("")));
  ASSERT_TRUE(Files->getBufferForFile("a.h"));
  store();
  Folder.write("a.h", "two");
  EXPECT_FALSE(isHit());
  Folder.write("a.h", "one");
  EXPECT_TRUE(isHit());
}

TEST_F(CacheTest, SeesAnEditBetweenReadAndStore) {
  Folder.write("a.h", "one");
  ASSERT_TRUE(Files->getBufferForFile(Folder.path("a.h")));
  Folder.write("a.h", "two");
  store();
  EXPECT_FALSE(isHit());
}

TEST_F(CacheTest, SeesAFileThatWasMissing) {
  ASSERT_FALSE(Files->openFileForRead(Folder.path("opened")));
  ASSERT_FALSE(Files->exists(Folder.path("probed")));
  store();
  for (const char *Name : {"opened", "probed"}) {
    EXPECT_TRUE(isHit());
    Folder.write(Name, "");
    EXPECT_FALSE(isHit());
    ASSERT_FALSE(llvm::sys::fs::remove(Folder.path(Name)));
  }
}

TEST_F(CacheTest, SeesANewFileInAListedFolder) {
  ASSERT_FALSE(llvm::sys::fs::create_directory(Folder.path("kernels")));
  std::error_code Error;
  Files->dir_begin(Folder.path("kernels"), Error);
  store();
  EXPECT_TRUE(isHit());
  Folder.write("kernels/a.cl", "");
  EXPECT_FALSE(isHit());
}

TEST_F(CacheTest, MissesAfterAnyDamage) {
  store();
  std::error_code Error;
  const std::string Path =
      llvm::sys::fs::directory_iterator(Folder.path("cache"), Error)->path();
  const std::string Entry = Sources().text(Path).str();
  for (size_t At = 0; At != Entry.size(); ++At) {
    std::string Flipped = Entry;
    Flipped[At] ^= 1;
    for (const std::string &Damaged : {Flipped, Entry.substr(0, At)}) {
      ASSERT_FALSE(writeAtomically(Path, Damaged));
      EXPECT_FALSE(open().find("key"));
    }
  }
  store();
  EXPECT_TRUE(isHit());
}

} // namespace
} // namespace ocltidy::driver
