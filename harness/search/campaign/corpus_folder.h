// The folder of --corpus, which carries a corpus from one campaign to the next.
#pragma once

#include <filesystem>
#include <vector>

#include "harness/scenario/scenario.h"

namespace ykchaos {

class CorpusFolder {
 public:
  // Creates it if need be, and reads its *.yaml files. Throws InputError.
  explicit CorpusFolder(std::filesystem::path path);

  const std::vector<Scenario>& scenarios() const { return scenarios_; }

  // Writes `kept`, and deletes the files that it has replaced among the first `played` of scenarios(). A file is named
  // after its own text, and only such a file is ever deleted. So what a user has added or edited stays.
  void Update(const std::vector<Scenario>& kept, std::size_t played) const;

 private:
  std::filesystem::path path_;
  std::vector<Scenario> scenarios_;
  // For each of those its file, or an empty path if the file is the user's.
  std::vector<std::filesystem::path> own_files_;
};

}  // namespace ykchaos
