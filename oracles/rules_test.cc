#include "oracles/rules.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/base/text_file.h"

namespace ykchaos {
namespace {

TEST(Rules, TheManualListsEachUnderThePageThatItRestsOn) {
  const std::string manual = ReadTextFile(YKCHAOS_SOURCE_DIR "/docs/oracles.md");
  const std::vector<std::string_view> lines = Split(manual, '\n');
  for (const RuleInfo& rule : kRuleTable) {
    const std::string start = rule.page.empty() ? "| Our own wish |" : "| `" + std::string(rule.page) + "` |";
    const auto row = std::ranges::find_if(lines, [&](std::string_view line) { return line.starts_with(start); });
    ASSERT_NE(row, lines.end()) << start;
    EXPECT_THAT(std::string(*row), testing::HasSubstr("`" + std::string(rule.name) + "`"));
  }
}

}  // namespace
}  // namespace ykchaos
