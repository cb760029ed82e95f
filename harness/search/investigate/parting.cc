#include "harness/search/investigate/parting.h"

#include <algorithm>
#include <functional>
#include <set>
#include <tuple>

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/base/text.h"

namespace ykchaos {
namespace {

constexpr std::size_t kMostFunctions = 8;
constexpr std::size_t kMostLinesOfFunction = 4;

std::size_t CountReaching(const std::vector<Blocks>& runs, std::size_t block) {
  return static_cast<std::size_t>(std::ranges::count_if(runs, [&](const Blocks& run) { return run[block]; }));
}

// These only tell of what the scheduler has decided, so they differ between any two runs that end differently.
bool OnlyReports(const GoFunction& function) {
  static const RE2 kFile("/(webservice|metrics|events|log)/|health_checker|nodes_usage_monitor");
  static const RE2 kName("DAO|Dao|String$|StateDump");
  return RE2::PartialMatch(function.file, kFile) || RE2::PartialMatch(function.name, kName);
}

struct Parting {
  // Higher is likelier to hold the bug.
  auto Rank() const {
    // The arithmetic and the helpers in pkg/common serve every decision, and make none.
    const bool decides = function->file.find("/pkg/common/") == std::string::npos;
    return std::tuple(decides, agreeing_variants, is_entered_by_both, !only_passing.empty());
  }

  const GoFunction* function;
  bool is_entered_by_both = false;
  // For the best block that only the failing runs reach: the other runs that reach it and fail, or miss it and pass.
  std::size_t agreeing_variants = 0;
  // The lines on which the blocks start.
  std::set<std::uint32_t> only_failing;
  std::set<std::uint32_t> only_passing;
};

Parting PartingIn(const GoFunction& function, const Spectrum& spectrum) {
  Parting parting = {&function, function.IsEntered(spectrum.failing[0]) && function.IsEntered(spectrum.nearest[0])};
  for (std::size_t i = 0; i < function.blocks.size(); ++i) {
    const std::size_t block = function.first_block + i;
    const std::size_t failing = CountReaching(spectrum.failing, block);
    const std::size_t nearest = CountReaching(spectrum.nearest, block);
    if (failing == spectrum.failing.size() && nearest == 0) {
      parting.only_failing.insert(function.blocks[i].line);
      const std::size_t agreeing = CountReaching(spectrum.failing_variants, block) + spectrum.passing_variants.size() -
                                   CountReaching(spectrum.passing_variants, block);
      parting.agreeing_variants = std::max(parting.agreeing_variants, agreeing);
    } else if (failing == 0 && nearest == spectrum.nearest.size()) {
      parting.only_passing.insert(function.blocks[i].line);
    }
  }
  return parting;
}

std::string DescribeParting(const Parting& parting) {
  std::vector<std::string> sides;
  for (const auto& [side, lines] : {std::pair("failing", &parting.only_failing), {"passing", &parting.only_passing}}) {
    if (lines->empty()) continue;
    std::vector<std::string> numbers;
    numbers.reserve(lines->size());
    for (const std::uint32_t line : *lines) numbers.push_back(std::to_string(line));
    sides.push_back(parting.is_entered_by_both
                        ? fmt::format("only the {} run reaches line{} {}", side, lines->size() > 1 ? "s" : "",
                                      JoinSome(numbers, kMostLinesOfFunction))
                        : fmt::format("only the {} run enters it", side));
  }
  return fmt::format("{} ({}): {}", parting.function->name, parting.function->file, Join(sides, "; "));
}

}  // namespace

std::size_t CountSuspects(const CoverageMap& map, const std::vector<Blocks>& failing,
                          const std::vector<Blocks>& passing) {
  std::size_t count = 0;
  for (const GoFunction& function : map.functions) {
    std::size_t own = 0;
    for (std::size_t block = function.first_block; block < function.first_block + function.blocks.size(); ++block)
      own += CountReaching(failing, block) == failing.size() && CountReaching(passing, block) == 0 ? 1 : 0;
    if (own > 0 && !OnlyReports(function)) count += own;
  }
  return count;
}

std::vector<std::string> WhereRunsPart(const CoverageMap& map, const Spectrum& spectrum) {
  std::vector<Parting> partings;
  for (const GoFunction& function : map.functions) {
    Parting parting = PartingIn(function, spectrum);
    const bool parts = !parting.only_failing.empty() || !parting.only_passing.empty();
    if (parts && !OnlyReports(function)) partings.push_back(std::move(parting));
  }
  std::ranges::stable_sort(partings, std::greater(), &Parting::Rank);
  partings.resize(std::min(partings.size(), kMostFunctions));
  std::vector<std::string> lines(partings.size());
  std::ranges::transform(partings, lines.begin(), DescribeParting);
  return lines;
}

}  // namespace ykchaos
