#include "harness/cli/earlier_results.h"

#include <unistd.h>

#include <algorithm>
#include <string>
#include <system_error>

#include <re2/re2.h>
#include <spdlog/spdlog.h>

#include "core/base/text.h"
#include "core/base/text_file.h"

namespace ykchaos {
namespace {

namespace fs = std::filesystem;

// Adds the entries of out/folder whose whole name matches.
void AddMatching(const fs::path& out, const fs::path& folder, const RE2& name, std::vector<fs::path>& found) {
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(out / folder, absent)) {
    if (RE2::FullMatch(entry.path().filename().string(), name)) found.push_back(folder / entry.path().filename());
  }
}

// Numbers only rise, so the highest is the latest even after the user has deleted some.
fs::path NewEarlierFolder(const fs::path& out) {
  std::error_code error;
  fs::create_directory(out / "earlier", error);
  if (error) FailToWrite(out / "earlier", error);
  std::int64_t number = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(out / "earlier"))
    number = std::max<std::int64_t>(number, ParseNumber<int>(entry.path().filename().string()).value_or(0));
  while (true) {
    fs::path folder = out / "earlier" / std::to_string(++number);
    if (fs::create_directory(folder, error)) return folder;
    if (error) FailToWrite(folder, error);
  }
}

}  // namespace

std::vector<fs::path> ReportsIn(const fs::path& out, ResultsOf coming) {
  std::vector<fs::path> found;
  // The numbered names are those that version 0.2.0 gave to later results.
  AddMatching(out, "", R"(campaign(-\d{1,3})?\.json)", found);
  // A known.yaml or an examples/ may be the user's own, unless a campaign has been here.
  const bool had_campaign = !found.empty();
  if (had_campaign || coming == ResultsOf::kCampaign) AddMatching(out, "", R"(known(-\d{1,3})?\.yaml)", found);
  if (had_campaign) {
    for (const char* folder : {"findings", "symptoms", "examples", "drift", "inconclusive", "crashes"})
      AddMatching(out, folder, R"(.*\.yaml)", found);
  }
  AddMatching(out, "", R"((results|comparison)(-\d{1,3})?\.json)", found);
  if (!found.empty()) AddMatching(out, "bugs", R"(.*\.md)", found);
  AddMatching(out, "", R"(report(-\d{1,3})?\.html|summary(-\d{1,3})?\.md|junit(-\d{1,3})?\.xml)", found);
  return found;
}

std::vector<fs::path> KeptRunsIn(const fs::path& out) {
  std::vector<fs::path> found;
  for (const char* folder : {"", "patched", "base"}) AddMatching(out, folder, R"(.*-run(-\d+)?)", found);
  std::error_code absent;
  std::erase_if(found, [&](const fs::path& run) { return !fs::exists(out / run / "recording.json", absent); });
  return found;
}

void MoveAside(const fs::path& out, const std::vector<fs::path>& results) {
  if (results.empty()) return;
  std::error_code error;
  for (const fs::path& result : results) {
    RefuseIfInput(out / result);
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(out / result, error))
      RefuseIfInput(entry.path());
  }
  const fs::path aside = NewEarlierFolder(out);
  for (const fs::path& result : results) {
    fs::create_directories((aside / result).parent_path(), error);
    if (!error) fs::rename(out / result, aside / result, error);
    // Another command that writes here may have moved it first.
    if (error && error != std::errc::no_such_file_or_directory) FailToWrite(aside / result, error);
    // This fails for as long as the folder holds anything else.
    if (result.has_parent_path()) rmdir((out / result.parent_path()).c_str());
  }
  spdlog::info("moved the earlier results to {}", aside.string());
}

}  // namespace ykchaos
