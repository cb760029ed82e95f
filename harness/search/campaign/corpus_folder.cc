#include "harness/search/campaign/corpus_folder.h"

#include <unistd.h>

#include <cerrno>
#include <set>
#include <string>
#include <system_error>
#include <utility>

#include <fmt/core.h>

#include "core/base/draws.h"
#include "core/base/text_file.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/scenario/scenario_writer.h"

namespace ykchaos {
namespace {

std::string CorpusFileName(const std::string& text) { return fmt::format("{:016x}.yaml", HashName(text)); }

}  // namespace

CorpusFolder::CorpusFolder(std::filesystem::path path) : path_(std::move(path)) {
  std::error_code error;
  std::filesystem::create_directories(path_, error);
  if (!error && access(path_.c_str(), W_OK) != 0) error.assign(errno, std::generic_category());
  if (error) FailToWrite(path_, error);
  std::set<std::filesystem::path> files;
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(path_)) {
    if (entry.path().extension() == ".yaml" || entry.path().extension() == ".yml") files.insert(entry.path());
  }
  for (const std::filesystem::path& file : files) {
    try {
      const bool is_own = file.filename() == CorpusFileName(ReadTextFile(file));
      scenarios_.push_back(LoadScenario(file));
      own_files_.push_back(is_own ? file : std::filesystem::path());
    } catch (const InputError&) {
      // Another shard that shares the folder may just have deleted it.
      if (std::filesystem::exists(file)) throw;
    }
  }
}

void CorpusFolder::Update(const std::vector<Scenario>& kept, std::size_t played) const {
  std::set<std::filesystem::path> wanted;
  for (const Scenario& scenario : kept) {
    const std::string text = ScenarioText(scenario);
    const std::filesystem::path file = path_ / CorpusFileName(text);
    if (!std::filesystem::exists(file)) WriteTextFile(file, text);
    wanted.insert(file);
  }
  for (std::size_t i = 0; i < played; ++i) {
    if (!own_files_[i].empty() && !wanted.contains(own_files_[i])) std::filesystem::remove(own_files_[i]);
  }
}

}  // namespace ykchaos
