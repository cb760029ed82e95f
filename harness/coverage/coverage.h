// Which statements of a Go program a run has reached, as a build with `-cover` counts them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ykchaos {

// For each block of a CoverageMap, whether it was reached. Empty if that is not known, as after a crash.
using Blocks = std::vector<bool>;

void AddBlocks(Blocks& total, const Blocks& more);
// As "0110".
std::string BlocksToText(const Blocks& blocks);
Blocks BlocksFromText(std::string_view text);

// Statements with no branch between them.
struct GoBlock {
  bool operator==(const GoBlock&) const = default;

  std::uint32_t line = 0;
  std::uint32_t statements = 0;
};

// A function literal counts as part of the function that it stands in.
struct GoFunction {
  bool operator==(const GoFunction&) const = default;
  bool IsEntered(const Blocks& reached) const;

  // "yunikorn-core/pkg/scheduler/objects/queue.go".
  std::string file;
  // "Queue.TryAllocate".
  std::string name;
  // Its blocks stand side by side in Blocks, from this position on.
  std::size_t first_block = 0;
  std::vector<GoBlock> blocks;
};

struct FileCoverage {
  std::string path;
  std::uint64_t statements = 0;
  std::uint64_t reached = 0;
  std::vector<std::string> never_entered;
};

// The functions that one binary was built to count. Positions in Blocks mean nothing to another binary.
struct CoverageMap {
  bool operator==(const CoverageMap&) const = default;
  std::size_t CountBlocks() const;
  // In the order of the paths.
  std::vector<FileCoverage> ByFile(const Blocks& reached) const;

  std::vector<GoFunction> functions;
};

}  // namespace ykchaos
