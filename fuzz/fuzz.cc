// libFuzzer's entry, for the parser that YKCHAOS_FUZZ_TARGET names. A parser may refuse its input, and do nothing
// worse.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text_file.h"
#include "core/model/quantity.h"
#include "harness/operator/audit/audit.h"
#include "harness/operator/audit/importer.h"
#include "harness/operator/check/config_warnings.h"
#include "harness/real/request_reader.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/sim/play.h"
#include "harness/yunikorn/config/config_source.h"

namespace ykchaos {
namespace {

void FuzzQuantity(const std::string& text) {
  const ResourceType type = text.size() % 2 == 0 ? kVcore : kMemory;
  const std::int64_t amount =
      text.starts_with('c') ? ParseConfigQuantity(text.substr(1), type) : ParseKubernetesQuantity(text, type);
  YKCHAOS_CHECK(ParseKubernetesQuantity(FormatQuantity(amount, type), type) == amount);
}

void FuzzDuration(const std::string& text) {
  const Duration duration = ParseDuration(text);
  YKCHAOS_CHECK(ParseDuration(FormatDuration(duration)) == duration);
}

// What was accepted must be written so that it reads back the same, and must play.
void Exercise(const Scenario& scenario) {
  const std::string written = ScenarioText(scenario);
  try {
    YKCHAOS_CHECK(ScenarioText(ParseScenario(written)) == written);
  } catch (const InputError& error) {
    throw std::logic_error(error.what());
  }
  const bool is_endless = std::ranges::any_of(scenario.faults, [](const FaultSpec& fault) { return !fault.times; });
  const bool is_small = std::ranges::all_of(ActionsOf<Submit>(scenario), [](const Submit* submit) {
    return submit->completions < 50 && (!submit->pod.gang || submit->pod.gang->groups[0].min_member < 50);
  });
  const bool is_short =
      scenario.settle < 10min && std::ranges::all_of(scenario.steps, [](const Step& step) { return step.at < 10min; });
  if (!is_endless && is_small && is_short && CountPods(scenario) < 50 && NodeNames(scenario).size() < 50)
    Play(scenario);
}

void FuzzScenario(const std::string& text) { Exercise(ParseScenario(text, "scenario.yaml", RefuseFile)); }

void FuzzManifest(const std::string& text) {
  Exercise(ParseScenario(R"(
queues: {partitions: [{placementrules: [{name: tag, value: namespace, create: true}], queues: [{name: root, submitacl: '*'}]}]}
nodes: [{name: node, count: 2, cpu: 8, memory: 32Gi}]
steps: [{at: 0s, apply: manifest.yaml}]
)",
                         "scenario.yaml", [&](const std::filesystem::path& /*path*/) { return text; }));
}

void FuzzConfig(const std::string& text) {
  ResourceTypes types;
  const FoundConfig found = FindQueueConfig(text, "queues.yaml", types);
  WarningsAbout(*found.config, types);
}

void AuditAndImport(const ClusterDump& dump) {
  Auditor auditor;
  auditor.Add(dump);
  const Audit audit = auditor.Finish();
  AuditText(audit, false);
  AuditJson(audit);
  ImportCluster(dump, audit.pods % 2 == 0);
}

void FuzzDump(const std::string& text) { AuditAndImport(*ParseClusterDump(text, "dump.json")); }

void FuzzPodList(const std::string& text) {
  static const std::string kDump = ReadTextFile(YKCHAOS_SOURCE_DIR "/examples/operator/dump.json");
  const std::unique_ptr<ClusterDump> dump = ParseClusterDump(kDump, "dump.json");
  AddPodList(*dump, text, "pods.json");
  AuditAndImport(*dump);
}

// The method, the target and the body, with a line break after the first two.
void FuzzRequest(const std::string& text) {
  const std::vector<std::string_view> lines = Split(text, '\n');
  if (lines.size() < 3) return;
  const std::string body = text.substr(lines[0].size() + lines[1].size() + 2);
  ReadRequest({std::string(lines[0]), std::string(lines[1]), body,
               body.starts_with('{') ? "application/json" : "application/vnd.kubernetes.protobuf"});
}

void Fuzz(const std::string& text) {
  static const std::map<std::string, void (*)(const std::string&)> kTargets = {
      {"quantity", FuzzQuantity}, {"duration", FuzzDuration}, {"scenario", FuzzScenario}, {"config", FuzzConfig},
      {"manifest", FuzzManifest}, {"dump", FuzzDump},         {"pods", FuzzPodList},      {"request", FuzzRequest}};
  const char* target = std::getenv("YKCHAOS_FUZZ_TARGET");
  try {
    kTargets.at(target == nullptr ? "scenario" : target)(text);
  } catch (const InputError&) {
    return;
  } catch (const BadValue&) {
    return;
  }
}

}  // namespace
}  // namespace ykchaos

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  ykchaos::Fuzz(std::string(reinterpret_cast<const char*>(data), size));
  return 0;
}
