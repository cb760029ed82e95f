#include "harness/coverage/coverage.h"

#include <unistd.h>

#include <stdexcept>

#include <gmock/gmock.h>

#include "core/base/text_file.h"
#include "harness/coverage/go_cover_files.h"

namespace ykchaos {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// What Go 1.26 wrote for a program with two packages. Its main calls Name, and nothing calls Unused.
//    5 func (n *Number) Name() string {
//    6   if *n < 0 {
//    7     return "negative"
//    8   }
//    9   return "not negative"
//   10 }
constexpr std::string_view kMeta =
    "0063766d01000000740100000000000002000000000000005c842b0cb527846291321b2eaa19eb7d58000000020000000101000000000000"
    "5a000000000000000a01000000000000b0000000000000006a000000000000000100b0000000020000000100000003000000a45ccf39945f"
    "4140eb03220050ff731600000000070000000200000094000000a70000000700156578616d706c652e636f6d2f74696e792f7369676e0473"
    "69676e106578616d706c652e636f6d2f74696e790c2a4e756d6265722e4e616d651d6578616d706c652e636f6d2f74696e792f7369676e2f"
    "7369676e2e676f06556e757365640304050520060c010902091701060c080301000106050c130f0202006a00000002000000010000000100"
    "0000a36dda339ff6088b1ba2c43e78864bb1000000000400000001000000610000000400106578616d706c652e636f6d2f74696e79046d61"
    "696e186578616d706c652e636f6d2f74696e792f6d61696e2e676f010203090d0c020200";
constexpr std::string_view kNegativeRun =
    "0063776d010000005c842b0cb527846291321b2eaa19eb7d020000000000000002000000000000002e0000000a0000000900046172676301"
    "31056172677630062e2f74696e7904474f4f53056c696e757806474f4152434805616d643634040708050601020304000101000103000001"
    "00010063776d000000000100000000000000";
constexpr std::string_view kOtherRun =
    "0063776d010000005c842b0cb527846291321b2eaa19eb7d02000000000000000200000000000000360000000e0000000b00046172676301"
    "32056172677630062e2f74696e79056172677631016104474f4f53056c696e757806474f4152434805616d64363405090a07080102030405"
    "06000000010100010300000101000063776d000000000100000000000000";

std::string BytesOf(std::string_view hex) {
  std::string bytes;
  for (std::size_t i = 0; i < hex.size(); i += 2)
    bytes += static_cast<char>(std::stoi(std::string(hex.substr(i, 2)), nullptr, 16));
  return bytes;
}

class GoCoverage : public testing::Test {
 protected:
  void SetUp() override { std::filesystem::create_directory(folder_); }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  std::vector<FileCoverage> Reached() const { return ReadCoverMeta(meta_).ByFile(ReadCoverCounters(meta_, folder_)); }

  std::filesystem::path folder_ = testing::TempDir() + "go-coverage-" + std::to_string(getpid());
  std::string meta_ = BytesOf(kMeta);
};

// The sums are those of `go tool covdata`.
TEST_F(GoCoverage, SumsUpEveryLifeOfTheProgram) {
  WriteTextFile(folder_ / "covcounters.1", BytesOf(kNegativeRun));
  EXPECT_THAT(Reached(), ElementsAre(FieldsAre("example.com/tiny/main.go", 2, 2, IsEmpty()),
                                     FieldsAre("example.com/tiny/sign/sign.go", 5, 2, ElementsAre("Unused"))));
  WriteTextFile(folder_ / "covcounters.2", BytesOf(kOtherRun));
  EXPECT_EQ(Reached()[1].reached, 3U);
}

TEST_F(GoCoverage, KnowsNothingOfAProgramThatWroteNoCounters) {
  EXPECT_EQ(FindCoverMeta(folder_), "");
  WriteTextFile(folder_ / "covmeta.1", meta_);
  EXPECT_EQ(FindCoverMeta(folder_), meta_);
  EXPECT_THAT(ReadCoverCounters(meta_, folder_), IsEmpty());
  EXPECT_THAT(Reached()[1].never_entered, ElementsAre("Number.Name", "Unused"));
}

TEST_F(GoCoverage, RefusesAFileThatIsCutShortOrNewer) {
  for (std::size_t size = 0; size + 1 < meta_.size(); size += 7)
    EXPECT_THROW(ReadCoverMeta(meta_.substr(0, size)), std::runtime_error) << size;
  meta_[4] = 2;
  EXPECT_THAT([&] { ReadCoverMeta(meta_); }, testing::ThrowsMessage<std::runtime_error>(HasSubstr("version 2")));
}

}  // namespace
}  // namespace ykchaos
