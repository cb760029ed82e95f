// What --out keeps. Nothing that is already there is overwritten, and no name leads outside it.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "harness/live/live.h"
#include "harness/stage/recording_file.h"

namespace ykchaos {

class OutFolder {
 public:
  // Creates it. Throws InputError.
  explicit OutFolder(std::filesystem::path path);

  // Takes NAME.EXTENSION, or NAME-2.EXTENSION and so on. Safe between processes.
  std::filesystem::path WriteNew(std::string_view name, std::string_view extension, std::string_view text) const;

  // A new folder with recording.json, scenario.yaml, events.log, calls.log, scheduler.log and dump.json.
  void Keep(const Scenario& scenario, const RunLabel& label, const LiveRecording& live) const;

 private:
  template <typename Claim>
  std::filesystem::path ClaimName(std::string_view name, std::string_view extension, const Claim& claim) const;

  std::filesystem::path path_;
};

// Each path is a recording.json, or a folder that has some below it. Runs of one scenario come together.
std::vector<std::vector<StoredRun>> LoadRecordings(const std::vector<std::string>& paths);

}  // namespace ykchaos
