#include "harness/cli/earlier_results.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <optional>
#include <set>
#include <string>
#include <system_error>
#include <tuple>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>
#include <spdlog/spdlog.h>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

namespace ykchaos {
namespace {

namespace fs = std::filesystem;

// ReadTextFile is not used here, because it would note the file as an input, and inputs are never moved.
std::string StartOf(const fs::path& file, std::size_t bytes) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  std::string text(error ? 0 : std::min<std::uintmax_t>(size, bytes), '\0');
  if (!text.empty()) std::ifstream(file).read(text.data(), static_cast<std::streamsize>(text.size()));
  return text;
}

// A result at the top of --out, and how to tell it from a user's file of the same name.
struct ResultName {
  const char* stem;
  const char* extension;
  // A regular expression that is found near the start of the file.
  const char* mark;
  // The commands that write it. None means all of them.
  std::optional<ResultsOf> written_for;
};

constexpr auto kResultNames = std::to_array<ResultName>(
    {{"campaign", ".json", R"(^\{\s*"version": ?\d+,\s*"verdict")", ResultsOf::kCampaign},
     {"coverage", ".txt", "^# ykchaos coverage", ResultsOf::kCampaign},
     {"known", ".yaml", "^# Accepted findings, for the --known of ykchaos", ResultsOf::kCampaign},
     {"results", ".json", R"(^\{\s*"version": ?\d+,\s*"runs")", ResultsOf::kRuns},
     {"comparison", ".json", R"(^\{\s*"version": ?\d+,\s*"scenarios")", ResultsOf::kRuns},
     {"report", ".html", "<title>ykchaos</title>", std::nullopt},
     {"summary", ".md", "^# ykchaos ", std::nullopt},
     {"junit", ".xml", R"(<testsuite name="ykchaos )", std::nullopt}});

bool IsResult(const fs::path& file, const ResultName& name) {
  return RE2::PartialMatch(StartOf(file, 1024), name.mark);
}

// campaign.json and comparison.json hold the whole text of every scenario that their command wrote to a file.
void AddScenarioTexts(const fs::path& campaign, std::set<std::string>& texts) {
  using Json = nlohmann::json;
  const auto keep_text = [&](int /*depth*/, Json::parse_event_t /*event*/, const Json& value) {
    if (value.is_string()) texts.insert(value.get<std::string>());
    return true;
  };
  std::ignore = Json::parse(std::ifstream(campaign), keep_text, /*allow_exceptions=*/false);
}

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

// The files that go with the results: the scenarios that they name, and the bug reports.
std::vector<fs::path> FilesOf(const fs::path& out, const std::vector<fs::path>& results) {
  std::set<std::string> scenarios;
  for (const fs::path& result : results) {
    if (result.string().starts_with("campaign") || result.string().starts_with("comparison"))
      AddScenarioTexts(out / result, scenarios);
  }
  std::vector<fs::path> files;
  for (const char* folder : {"findings", "symptoms", "examples", "drift", "inconclusive", "crashes", "differences"})
    AddMatching(out, folder, R"(.*\.yaml)", files);
  AddMatching(out, "bugs", R"(.*\.md)", files);
  std::erase_if(files, [&](const fs::path& file) {
    constexpr std::size_t kLargestFile = std::size_t{64} << 20;
    const std::string text = StartOf(out / file, kLargestFile);
    if (file.extension() == ".md") return text.find("Saved as `bug.yaml`, ykchaos plays it") == std::string::npos;
    return text.empty() || !scenarios.contains(text);
  });
  return files;
}

}  // namespace

std::vector<fs::path> ReportsIn(const fs::path& out, ResultsOf coming) {
  std::vector<fs::path> found;
  for (const ResultName& name : kResultNames) {
    std::vector<fs::path> candidates;
    // Version 0.2.0 gave later results numbered names, such as report-2.html.
    AddMatching(out, "", fmt::format(R"({}(-\d{{1,3}})?\{})", name.stem, name.extension), candidates);
    for (const fs::path& file : candidates) {
      const bool is_needed = name.written_for.value_or(coming) == coming && file.stem() == name.stem;
      // A known.yaml with no campaign beside it is a copy that the user keeps.
      const bool is_kept_copy = name.stem == std::string_view("known") && found.empty() && !is_needed;
      // The shell leaves an empty file when it redirects standard output there.
      std::error_code error;
      if ((IsResult(out / file, name) && !is_kept_copy) || (is_needed && fs::file_size(out / file, error) == 0)) {
        found.push_back(file);
      } else if (is_needed) {
        RefuseIfInput(out / file);
        throw InputError(
            {out / file},
            "ykchaos did not write this file, and needs its name for the results. Rename it, or give another --out");
      }
    }
  }
  if (found.empty()) return found;
  const std::vector<fs::path> files = FilesOf(out, found);
  found.insert(found.end(), files.begin(), files.end());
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
