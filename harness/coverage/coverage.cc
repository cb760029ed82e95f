#include "harness/coverage/coverage.h"

#include <algorithm>
#include <map>
#include <utility>

namespace ykchaos {
namespace {

bool IsReached(const Blocks& reached, std::size_t block) { return block < reached.size() && reached[block]; }

}  // namespace

void AddBlocks(Blocks& total, const Blocks& more) {
  total.resize(std::max(total.size(), more.size()));
  for (std::size_t block = 0; block < more.size(); ++block) {
    if (more[block]) total[block] = true;
  }
}

std::string BlocksToText(const Blocks& blocks) {
  std::string text;
  for (const bool is_reached : blocks) text += is_reached ? '1' : '0';
  return text;
}

Blocks BlocksFromText(std::string_view text) {
  Blocks blocks;
  for (const char mark : text) blocks.push_back(mark == '1');
  return blocks;
}

bool GoFunction::IsEntered(const Blocks& reached) const {
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    if (IsReached(reached, first_block + block)) return true;
  }
  return false;
}

std::size_t CoverageMap::CountBlocks() const {
  return functions.empty() ? 0 : functions.back().first_block + functions.back().blocks.size();
}

std::vector<FileCoverage> CoverageMap::ByFile(const Blocks& reached) const {
  std::map<std::string, FileCoverage> by_path;
  for (const GoFunction& function : functions) {
    FileCoverage& file = by_path.try_emplace(function.file, FileCoverage{function.file}).first->second;
    for (std::size_t block = 0; block < function.blocks.size(); ++block) {
      file.statements += function.blocks[block].statements;
      if (IsReached(reached, function.first_block + block)) file.reached += function.blocks[block].statements;
    }
    if (!function.IsEntered(reached)) file.never_entered.push_back(function.name);
  }
  std::vector<FileCoverage> files;
  files.reserve(by_path.size());
  for (auto& [path, file] : by_path) files.push_back(std::move(file));
  return files;
}

}  // namespace ykchaos
