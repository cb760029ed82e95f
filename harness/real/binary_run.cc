#include "harness/real/binary_run.h"

#include <unistd.h>

#include <algorithm>
#include <stdexcept>
#include <system_error>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/base/errors.h"
#include "harness/coverage/coverage.h"
#include "harness/real/isolation.h"
#include "harness/recording/recording_file.h"
#include "harness/yunikorn/build_info.h"

namespace ykchaos {

void RequireKnownToRelease(const Scenario& scenario, const std::filesystem::path& scheduler) {
  const auto preempts_for_quota = [](const QueueConfig& config) {
    return std::ranges::any_of(config.partitions, &PartitionConfig::quota_preemption_enabled);
  };
  bool needs_it = preempts_for_quota(*scenario.queues);
  for (const Step& step : scenario.steps) {
    if (const auto* reload = std::get_if<Reload>(&step.action)) needs_it |= preempts_for_quota(*reload->queues);
  }
  if (needs_it && IsBeforeRelease(8, ReadSchedulerVersion("", ReadGoModules(scheduler).value_or(""))))
    throw BadValue(
        fmt::format("it has quota preemption, which came with YuniKorn 1.8, and {} is older", scheduler.string()));
}

bool IsProgram(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

std::filesystem::path FindScheduler(const std::filesystem::path& path) {
  if (IsProgram(path)) return std::filesystem::absolute(path);
  throw std::runtime_error(fmt::format(
      "the scheduler {} is not an executable file; build YuniKorn and give the path of its binary", path.string()));
}

BinaryRecording PlayIsolated(const Scenario& scenario, const BinaryOptions& options,
                             const std::function<BinaryRecording()>& play) {
  const std::string packed = RunIsolated([&] {
    BinaryRecording played = play();
    if (!options.keeps_files && !options.keeps_log) played.recording.log = {};
    if (!options.keeps_files) played = {std::move(played.recording)};
    nlohmann::json published = nlohmann::json::array();
    for (const auto& [name, value] : played.recording.published)
      published.push_back({name.is_event, name.topic, name.what, value});
    const std::vector<std::uint8_t> bytes = nlohmann::json::to_cbor(
        {RecordingToJson(scenario, {}, played.recording), played.recording.log.text, played.state_dump, played.pod_list,
         BlocksToText(played.recording.blocks), played.cover_meta, published, played.recording.log.pod_names});
    return std::string(bytes.begin(), bytes.end());
  });
  const nlohmann::json parts = nlohmann::json::from_cbor(packed);
  Recording recording = RecordingFromJson(parts[0], "a run on the binary").recording;
  recording.blocks = BlocksFromText(parts[4].get<std::string>());
  for (const nlohmann::json& entry : parts[6]) recording.published[{entry[0], entry[1], entry[2]}] = entry[3];
  recording.log = {parts[1], parts[7]};
  return {std::move(recording), parts[2], parts[3], parts[5]};
}

}  // namespace ykchaos
