#include "harness/scenario/scenario_reader.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/base/text_file.h"
#include "core/model/service_settings.h"
#include "harness/known/known_findings.h"
#include "harness/scenario/manifests.h"
#include "harness/scenario/repeats.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/scenario_fields.h"
#include "harness/scenario/step_keys.h"
#include "harness/scenario/submit_reader.h"
#include "harness/yunikorn/config/config_reader.h"
#include "harness/yunikorn/config/config_source.h"

namespace ykchaos {
namespace {

template <typename Names>
auto ReadEnum(const YamlValue& value, const Names& names) {
  return value.Parsed([&](const std::string& name) { return names.Parse(Trim(name)); });
}

std::string ParseBecause(const std::string& text) {
  static const RE2 kTicket(kTicketPattern);
  std::string because(Trim(text));
  if (because == "environment" || kFixes.Find(because) || RE2::FullMatch(because, kTicket)) return because;
  std::vector<std::string_view> ids = {"environment"};
  for (const Defect& defect : ShippedDefects()) ids.emplace_back(defect.id);
  if (std::ranges::count(ids, because) > 0) return because;
  throw BadValue(UnknownName("defect", because, ids) + " Any ticket will do too, such as YUNIKORN-1234.");
}

Expectation ReadExpectation(const YamlValue& yaml) {
  yaml.AllowKeys({"rule", "because", "sometimes"});
  return {ReadEnum(yaml.Get("rule"), kRules), yaml.Get("because").Parsed(ParseBecause),
          yaml.FlagOr("sometimes", false)};
}

void ReadStatement(const YamlValue& yaml, StatedOutcome& outcome) {
  constexpr std::int64_t kMost = std::numeric_limits<std::int32_t>::max();
  // A pod that was never created is in no result.
  constexpr auto kFinalStates = NameEnum<int>("pod state", "pending", "running", "succeeded", "failed", "deleted");
  yaml.AllowKeys({"pods", "state", "count", "evictions"});
  if (const std::optional<YamlValue> evictions = yaml.Find("evictions")) {
    if (yaml.Children().size() > 1) yaml.Fail("evictions counts the whole run, so it needs an entry of its own");
    if (outcome.evictions) yaml.Fail("the outcome gives evictions twice");
    outcome.evictions = evictions->Integer(0, kMost);
    return;
  }
  PodOutcome stated = {yaml.Get("pods").Name(),
                       kPodStates.Parse(kFinalStates[ReadEnum(yaml.Get("state"), kFinalStates)])};
  if (const std::optional<YamlValue> count = yaml.Find("count")) stated.count = count->Integer(0, kMost);
  outcome.pods.push_back(std::move(stated));
}

constexpr auto kTimingKeys = std::to_array<std::string_view>({"at", "after", "every", "rate", "until", "times"});

std::vector<std::string_view> KeysThatStepsTake() {
  std::vector<std::string_view> keys(kTimingKeys.begin(), kTimingKeys.end());
  keys.emplace_back("apply");
  for (const StepKind& kind : StepKinds()) keys.push_back(kind.name);
  return keys;
}

class ScenarioReader {
 public:
  ScenarioReader(std::filesystem::path path, const FileSource& files) : path_(std::move(path)), files_(files) {}

  Scenario Read(const YamlValue& yaml) {
    ReadHeading(yaml);
    written_settings_ = yaml.TextsOf("settings");
    scenario_.queues = WithSettings(ReadQueues(yaml.Get("queues")), yaml, written_settings_);
    for (const YamlValue& group : yaml.Get("nodes").Items())
      CountNodes(group, scenario_.nodes.emplace_back(ReadNodeGroup(group)));
    for (const YamlValue& step : yaml.Get("steps").Items()) ReadStep(step);
    scenario_.settle = DurationOr(yaml, "settle", 0s);
    ExpandApplies();
    for (const auto& [step, amounts] : revised_amounts_) AddToTotal(step, amounts, step.key() == "resize" ? pods_ : 1);
    CheckReferences();
    ShareTaskGroups(scenario_.steps);
    CheckNodeNames();
    for (const YamlValue& fault : yaml.ItemsOf("faults")) scenario_.faults.push_back(ReadFault(fault));
    for (const YamlValue& item : yaml.ItemsOf("require")) scenario_.require.push_back(ReadEnum(item, kRequirements));
    for (const YamlValue& item : yaml.ItemsOf("expect")) scenario_.expect.push_back(ReadExpectation(item));
    for (const YamlValue& item : yaml.ItemsOf("outcome")) ReadStatement(item, scenario_.outcome);
    std::set<std::string> told;
    std::erase_if(scenario_.notices, [&](const std::string& notice) { return !told.insert(notice).second; });
    return std::move(scenario_);
  }

 private:
  void ReadHeading(const YamlValue& yaml) {
    constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();
    RequireVersion(yaml, "scenario", kScenarioVersion);
    if (yaml.Has("partitions")) yaml.Fail("this is a queue config, not a scenario; name it under a scenario's queues");
    yaml.AllowKeys({"name", "description", "seed", "version", "profile", "fixes", "queues", "settings", "nodes",
                    "steps", "faults", "settle", "require", "expect", "outcome"});
    const std::optional<YamlValue> name = yaml.Find("name");
    scenario_.name = name ? name->Name() : path_.stem().string();
    scenario_.description = Trim(yaml.TextOr("description"));
    if (const auto seed = yaml.Find("seed")) scenario_.seed = seed->Integer(0, kLargest);
    if (const auto profile = yaml.Find("profile")) scenario_.profile = ReadEnum(*profile, kProfiles);
    for (const YamlValue& fix : yaml.ItemsOf("fixes")) scenario_.fixes.Add(ReadEnum(fix, kFixes));
  }

  std::shared_ptr<const QueueConfig> ReadInlineQueues(const YamlValue& yaml) {
    auto config = std::make_shared<const QueueConfig>(ReadQueueConfig(yaml, scenario_.types));
    RequireRunnable(*config, yaml.file());
    return config;
  }

  std::shared_ptr<const QueueConfig> ReadQueues(const YamlValue& yaml) {
    if (!yaml.IsScalar()) return ReadInlineQueues(yaml);
    if (Trim(yaml.Text()).find('\n') != std::string::npos) {
      yaml.Fail("queues is a block of text; remove the | to give the config inline, or give a path");
    }
    const FoundConfig found = FindQueueConfig(ReadNamedFile(yaml, {.takes_repeated_keys = true}), scenario_.types);
    RequireRunnable(*found.config, found.file);
    scenario_.notices.insert(scenario_.notices.end(), found.notices.begin(), found.notices.end());
    return found.config;
  }

  // Lays `settings` over those that came with the queues. `owner` is the scenario or the reload.
  std::shared_ptr<const QueueConfig> WithSettings(std::shared_ptr<const QueueConfig> config, const YamlValue& owner,
                                                  SettingTexts settings) {
    if (settings.empty()) return config;
    auto changed = std::make_shared<QueueConfig>(*config);
    settings.merge(changed->settings);
    changed->settings = std::move(settings);
    for (const YamlValue& setting : owner.EntriesOf("settings")) {
      const std::string key(setting.key());
      if (key.ends_with(".yaml")) setting.Fail("the queue config goes under queues, and not under settings");
      setting.Placing([&] { RequireValidSetting(key, changed->settings); });
      if (const std::string warning = WarningAboutSetting(key, setting.Text()); !warning.empty())
        scenario_.notices.push_back(fmt::format("{}:{}: {}", setting.file(), setting.line(), warning));
    }
    owner.Find("settings").value_or(owner).Placing([&] { RequireModelled(changed->settings); });
    return changed;
  }

  Reload ReadReload(const YamlValue& yaml) {
    yaml.AllowKeys({"queues", "settings"});
    const std::shared_ptr<const QueueConfig> config = ReadQueues(yaml.Get("queues"));
    // A reload that brings no settings of its own has those that the scenario began with.
    const SettingTexts& inherited = config->settings.empty() ? scenario_.queues->settings : written_settings_;
    Reload reload = {WithSettings(config, yaml, yaml.Has("settings") ? yaml.TextsOf("settings") : inherited)};
    yaml.Placing([&] { RequireModelledChange(scenario_.queues->settings, reload.queues->settings); });
    return reload;
  }

  const YamlFile& ReadNamedFile(const YamlValue& name, const YamlOptions& options = {}) {
    return ReadFile(Trim(name.Text()) == "-" ? "-" : (path_.parent_path() / Trim(name.Text())).lexically_normal(), name,
                    options);
  }

  // `name` is where the file is asked for.
  const YamlFile& ReadFile(const std::filesystem::path& path, const YamlValue& name, const YamlOptions& options) {
    std::string text;
    try {
      text = named_files_.contains(path) ? "" : files_(path);
    } catch (const InputError& error) {
      name.Fail(error.what());
    }
    const auto [file, is_new] = named_files_.try_emplace(path, std::move(text), path, options);
    if (is_new) std::ranges::copy(file->second.warnings(), std::back_inserter(scenario_.notices));
    return file->second;
  }

  void ExpandApplies() {
    if (applies_.empty()) return;
    const YamlOptions as_kubectl = {.takes_repeated_keys = true};
    const ManifestFiles files = {
        [&](const YamlValue& name) -> const YamlFile& { return ReadNamedFile(name, as_kubectl); },
        [&](const YamlValue& place, const std::string& name) -> const YamlFile& {
          return ReadFile(std::filesystem::path(place.file()).parent_path() / name, place, as_kubectl);
        }};
    std::vector<Applied> all = ExpandManifests(applies_, scenario_, files);
    std::vector<Step> others = std::exchange(scenario_.steps, {});
    std::size_t next = 0;
    const auto take_others_before = [&](std::size_t position) {
      for (; next < position; ++next) scenario_.steps.push_back(std::move(others[next]));
    };
    for (Applied& applied : all) {
      take_others_before(applied.apply->position);
      for (const Submit* submit : ActionsOf<Submit>(applied)) CountSubmit(applied.apply->yaml, *submit);
      std::ranges::move(applied.steps, std::back_inserter(scenario_.steps));
    }
    take_others_before(others.size());
  }

  void CheckReferences() const {
    for (const auto& [place, name] : submit_references_) {
      if (!submits_.contains(name))
        place.Fail(UnknownName("submit", name, std::vector<std::string_view>(submits_.begin(), submits_.end())));
    }
  }

  // Sums of resources stop growing at the largest int64. The oracles could not check a total that had done so.
  void AddToTotal(const YamlValue& yaml, const Resources& amounts, int count) {
    for (const ResourceType type : amounts.types()) {
      totals_[type] += static_cast<__uint128_t>(amounts[type]) * static_cast<unsigned>(count);
      if (totals_[type] > std::numeric_limits<std::int64_t>::max() / 2) {
        yaml.Fail(
            fmt::format("the scenario's {} adds up to more than 62 bits hold", scenario_.types.KubernetesName(type)));
      }
    }
  }

  NodeGroup ReadNodeGroup(const YamlValue& yaml) {
    yaml.AllowKeys({"name", "count", "cpu", "memory", "resources", "labels", "taints"});
    NodeGroup group = {{.name = yaml.Get("name").Name(), .labels = yaml.TextsOf("labels")}};
    if (const auto count = yaml.Find("count")) group.count = static_cast<int>(count->Integer(0, kMaxNodes));
    ReadAmounts(yaml, scenario_.types, group.node.capacity);
    group.node.capacity.Prune();
    group.node.taints = ReadTaints(yaml.ItemsOf("taints"));
    return group;
  }

  void CountNodes(const YamlValue& yaml, const NodeGroup& group) {
    if (!node_groups_.insert(group.node.name).second) yaml.Fail("there are two node groups named " + group.node.name);
    nodes_ += group.count;
    if (nodes_ > kMaxNodes) yaml.Fail(fmt::format("a scenario has at most {} nodes", kMaxNodes));
    AddToTotal(yaml, group.node.capacity, group.count);
  }

  void AddStep(const YamlValue& yaml, Step step) {
    if (const auto* added = std::get_if<AddNodes>(&step.action)) CountNodes(yaml, added->nodes);
    if (auto* submit = std::get_if<Submit>(&step.action)) {
      CountSubmit(yaml, *submit);
      for (const std::string* name : submit->References())
        submit_references_.emplace_back(name == &submit->driver ? yaml.Get("driver") : yaml, *name);
    }
    scenario_.steps.push_back(std::move(step));
  }

  void CountSubmit(const YamlValue& yaml, const Submit& submit) {
    const PodSpec& pod = submit.pod;
    if (!submits_.insert(pod.name).second) {
      yaml.Fail(fmt::format("there are two submits named {0}; to add pods to its application, say app: {0}", pod.name));
    }
    pods_ += std::max(submit.count, submit.completions);
    AddToTotal(yaml, pod.request, std::max(submit.count, submit.completions));
    if (pod.gang) {
      const TaskGroup& group = pod.gang->groups[pod.gang->FindGroup(pod.task_group)];
      pods_ += group.min_member;
      AddToTotal(yaml, group.size, group.min_member);
      CheckSameGang(yaml, pod.app, *pod.gang);
    }
    if (pods_ > kMaxPods) yaml.Fail(fmt::format("a scenario has at most {} pods, placeholders included", kMaxPods));
  }

  void CheckSameGang(const YamlValue& yaml, const std::string& app, const Gang& gang) {
    const Gang& first = gangs_.try_emplace(app, gang).first->second;
    if (first.timeout != gang.timeout || first.style != gang.style) {
      yaml.Fail(fmt::format("an earlier submit gives the gang {} another timeout or style", app));
    }
  }

  StepAction ReadAction(const YamlValue& yaml) {
    StepAction action = std::ranges::find(StepKinds(), yaml.key(), &StepKind::name)->usual;
    if (std::holds_alternative<Submit>(action)) return ReadSubmit(yaml, scenario_.types, node_references_);
    if (std::holds_alternative<AddNodes>(action)) return AddNodes{ReadNodeGroup(yaml)};
    if (std::holds_alternative<Reload>(action)) return ReadReload(yaml);
    ReadKeys(yaml, KeysOf(action), node_references_);
    if (Resources* amounts = AmountsOf(action)) {
      ReadAmounts(yaml, scenario_.types, *amounts);
      revised_amounts_.emplace_back(yaml, *amounts);
      if (yaml.Entries().size() == 1) yaml.Fail(fmt::format("this {} changes nothing", yaml.key()));
      if (std::holds_alternative<ResizePods>(action) && amounts->PositiveTypes() != amounts->types())
        yaml.Fail("Kubernetes does not resize a request to 0");
    }
    return action;
  }

  void ReadStep(const YamlValue& yaml) {
    yaml.AllowKeys(step_keys_);
    std::vector<YamlValue> actions = yaml.Entries();
    std::erase_if(actions, [](const YamlValue& entry) { return std::ranges::count(kTimingKeys, entry.key()) > 0; });
    if (actions.empty()) yaml.Fail("this step does nothing; give it submit, delete, flap or another action");
    if (actions.size() > 1) {
      actions[1].Fail(fmt::format("a step has one action, and this one already has {}", actions[0].key()));
    }
    Step step;
    if (actions[0].key() != "apply") step.action = ReadAction(actions[0]);
    if (const auto after = yaml.Find("after")) step.after = ReadCue(*after);
    const auto* submit = actions[0].key() == "submit" ? &std::get<Submit>(step.action) : nullptr;
    std::vector<Repetition> repetitions =
        ReadRepetitions(yaml, submit != nullptr ? HashName(submit->pod.name) : repeats_, kMaxRepeats - repeats_);
    repeats_ += repetitions.size();
    const bool repeats = !repetitions.empty();
    if (!repeats && !step.after && !yaml.Find("at")) yaml.Fail("this step needs a time: give it at, or after");
    if (!repeats) repetitions.push_back({DurationOr(yaml, "at", 0s)});
    for (std::size_t i = 0; i < repetitions.size(); ++i) {
      const auto [at, arrival] = repetitions[i];
      if (actions[0].key() == "apply") {
        Apply& apply = applies_.emplace_back(Apply{actions[0], scenario_.steps.size(), at, step.after, arrival});
        if (const auto until = yaml.Find("until")) apply.until = ReadDuration(*until);
        continue;
      }
      Step own = {at, repeats ? step.action : std::move(step.action), step.after, arrival};
      if (repeats) NumberNames(own.action, i + 1);
      AddStep(actions[0], std::move(own));
    }
  }

  void CheckNodeNames() const {
    if (node_references_.empty()) return;
    const Roster roster = scenario_.MakeRoster();
    for (const YamlValue& reference : node_references_) {
      if (roster.FindNode(reference.Name())) continue;
      std::vector<std::string_view> names;
      for (const NodeEntry& node : roster.nodes()) names.emplace_back(node.name);
      reference.Fail(UnknownName("node", reference.Text(), names));
    }
  }

  std::filesystem::path path_;
  const FileSource& files_;
  const std::vector<std::string_view> step_keys_ = KeysThatStepsTake();
  Scenario scenario_;
  SettingTexts written_settings_;

  std::set<std::string> node_groups_;
  std::set<std::string> submits_;
  std::map<std::string, Gang> gangs_;
  std::vector<YamlValue> node_references_;
  std::vector<std::pair<YamlValue, std::string>> submit_references_;
  std::vector<std::pair<YamlValue, Resources>> revised_amounts_;
  std::vector<Apply> applies_;
  std::map<std::filesystem::path, YamlFile> named_files_;
  int nodes_ = 0;
  int pods_ = 0;
  std::size_t repeats_ = 0;
  std::array<__uint128_t, kMaxResourceTypes> totals_{};
};

}  // namespace

Scenario ParseScenario(const std::string& text, const std::filesystem::path& path, const FileSource& files) {
  const YamlFile file(text, path);
  return ScenarioReader(path, files).Read(YamlValue::Only(file, "a scenario"));
}

Scenario ParseScenario(const std::string& text, const std::filesystem::path& path) {
  return ParseScenario(YamlFile(text, path));
}

Scenario ParseScenario(const YamlFile& file) {
  return ScenarioReader(file.name(), [](const std::filesystem::path& named) { return ReadTextFile(named); })
      .Read(YamlValue::Only(file, "a scenario"));
}

std::string RefuseFile(const std::filesystem::path& path) {
  throw InputError({path}, "is not read: this scenario must have its queues inside");
}

Scenario LoadScenario(const std::filesystem::path& path) { return ParseScenario(ReadTextFile(path), path); }

}  // namespace ykchaos
