// The results that an earlier command left in --out. They are moved aside, so that the names in the manual always hold
// the newest.
#pragma once

#include <filesystem>
#include <vector>

namespace ykchaos {

enum class ResultsOf : bool { kCampaign, kRuns };

// The reports, the JSON results, and the files that go with them, as paths relative to `out`. Files are told by their
// content, so a user's own are never among them. Throws InputError if such a file has a name that `coming` needs.
std::vector<std::filesystem::path> ReportsIn(const std::filesystem::path& out, ResultsOf coming);
// The folders that keep runs of a real binary.
std::vector<std::filesystem::path> KeptRunsIn(const std::filesystem::path& out);

// Moves them together to the next free `out`/earlier/N. If one is or holds an input, it throws InputError and moves
// none.
void MoveAside(const std::filesystem::path& out, const std::vector<std::filesystem::path>& results);

}  // namespace ykchaos
