#include "harness/scenario/bundled.h"

#include <algorithm>
#include <filesystem>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "harness/scenario/scenario_reader.h"

namespace ykchaos {
namespace {

struct BundledFile {
  std::filesystem::path path;
  std::string_view text;
};

const std::vector<BundledFile>& Files() {
  static const std::vector<BundledFile> kFiles = [] {
    std::vector<BundledFile> files = {
#include <utility>

#include "bundled_files.inc"
    };
    std::ranges::stable_sort(files, {}, [](const BundledFile& file) {
      return std::pair(file.path.parent_path(), file.path.stem() != "control");
    });
    return files;
  }();
  return kFiles;
}

bool IsScenario(const BundledFile& file) { return *file.path.begin() == "scenarios"; }

std::string ReadBundledFile(const std::filesystem::path& path) {
  const auto file = std::ranges::find(Files(), path.lexically_normal(), &BundledFile::path);
  if (file == Files().end()) throw InputError({path}, "is not bundled");
  return std::string(file->text);
}

}  // namespace

std::vector<std::string> BundledScenarioNames() {
  std::vector<std::string> names;
  for (const BundledFile& file : Files()) {
    if (IsScenario(file)) names.push_back(file.path.stem());
  }
  return names;
}

bool IsInChaosSuite(std::string_view name) {
  return std::ranges::any_of(Files(), [&](const BundledFile& file) {
    return file.path.parent_path() == "scenarios" && file.path.stem() == name;
  });
}

Scenario LoadBundledScenario(std::string_view name) {
  for (const BundledFile& file : Files()) {
    if (IsScenario(file) && file.path.stem() == name)
      return ParseScenario(std::string(file.text), file.path, ReadBundledFile);
  }
  const std::vector<std::string> names = BundledScenarioNames();
  throw BadValue(UnknownName("bundled scenario", name, std::vector<std::string_view>(names.begin(), names.end())));
}

}  // namespace ykchaos
