// The manual, followed as a reader would follow it.
#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <re2/re2.h>

#include "core/base/text.h"
#include "core/scheduler/switches/fixes.h"
#include "harness/cli/program_fixture.h"
#include "oracles/rules.h"

namespace ykchaos {
namespace {

const std::filesystem::path kSource = YKCHAOS_SOURCE_DIR;

std::vector<std::string> ManualPages() {
  std::set<std::string> pages = {"README.md"};
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(kSource / "docs")) {
    if (path.extension() == ".md") pages.insert(path.lexically_relative(kSource));
  }
  return {pages.begin(), pages.end()};
}

std::vector<std::string> Captures(const std::string& text, const std::string& pattern) {
  std::vector<std::string> all;
  re2::StringPiece rest = text;
  for (std::string one; RE2::FindAndConsume(&rest, pattern, &one);) all.push_back(one);
  return all;
}

class ManualPage : public Program, public testing::WithParamInterface<std::string> {
 protected:
  std::vector<std::string> Blocks(const std::string& language) const {
    return Captures(text_, "(?s)\n```" + language + "\n(.*?\n)```\n");
  }

  // The shown lines come in this order, perhaps among others. Three dots stand for the rest of a line.
  void ExpectOutput(const std::string& shown) const {
    const std::string output = "\n" + out_;
    std::size_t position = 0;
    for (const std::string_view line : Split(shown, '\n')) {
      if (line.empty()) continue;
      position = output.find(
          line.ends_with("...") ? fmt::format("\n{}", line.substr(0, line.size() - 3)) : fmt::format("\n{}\n", line),
          position);
      ASSERT_NE(position, std::string::npos) << "the manual shows\n" << line << "\nand the output is" << output;
    }
  }

  const std::string text_ = ReadTextFile(kSource / GetParam());
};

TEST_P(ManualPage, ShowsWhatItsCommandsPrint) {
  std::filesystem::copy(kSource / "examples/operator", folder_);
  std::filesystem::create_directory_symlink(std::filesystem::path(YKCHAOS_PROGRAM).parent_path(), folder_ / "build");
  for (const std::string& block : Blocks("console")) {
    for (const std::string& exchange : Captures(block, "\\$ (.*\n(?:[^$\n].*\n|\n)*)")) {
      const std::string command = exchange.substr(0, exchange.find('\n'));
      ASSERT_LE(Shell("exec 2>&1; " + command), 1) << command << '\n' << out_;
      ExpectOutput(exchange.substr(command.size()));
    }
  }
  for (const std::string& block : Blocks("yaml")) {
    if (block.find("\nsteps:") == std::string::npos) continue;
    Write("example.yaml", block);
    EXPECT_EQ(Shell("ykchaos run example.yaml"), 0) << block << out_ << err_;
  }
}

TEST_P(ManualPage, NamesOnlyOptionsAndFilesThatExist) {
  for (const std::string& block : Blocks("sh")) {
    for (const std::string& call : Captures(block, "ykchaos ([a-z]+[^#\n]*)")) {
      ASSERT_EQ(Shell("ykchaos help " + call.substr(0, call.find(' '))), 0) << call;
      for (const std::string& option : Captures(call, " (--[a-z-]+)")) EXPECT_THAT(out_, testing::HasSubstr(option));
    }
  }
  for (const std::string& link : Captures(text_, R"(\]\(([^):]+)\))")) {
    const std::vector<std::string_view> parts = Split(link, '#');
    const std::filesystem::path target =
        parts[0].empty() ? kSource / GetParam() : (kSource / GetParam()).parent_path() / parts[0];
    ASSERT_TRUE(std::filesystem::exists(target)) << link;
    if (parts.size() == 1) continue;
    std::string words(parts[1]);
    RE2::GlobalReplace(&words, "-", "\\\\W+");
    EXPECT_TRUE(RE2::PartialMatch(ReadTextFile(target), "(?im)^#+ `?" + words + "[`?]?$")) << link;
  }
}

INSTANTIATE_TEST_SUITE_P(Each, ManualPage, testing::ValuesIn(ManualPages()), [](const auto& page) {
  std::string name = std::filesystem::path(page.param).stem();
  std::erase(name, '-');
  return name;
});

TEST(Manual, NamesEveryRule) {
  const std::string rules = ReadTextFile(kSource / "docs/oracles.md");
  for (const std::string_view rule : kRules.names) EXPECT_THAT(rules, testing::HasSubstr(fmt::format("`{}`", rule)));
}

}  // namespace
}  // namespace ykchaos
