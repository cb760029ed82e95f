#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/model/service_settings.h"
#include "harness/known/known_findings.h"
#include "harness/operator/check/config_warnings.h"
#include "harness/operator/diff/comparisons.h"

namespace ykchaos {
namespace {

using enum Change::Effect;

// As "user NAME" and "group NAME".
std::set<std::string> LimitedBy(const QueueSpec& queue) {
  std::set<std::string> names;
  for (const Limit& limit : queue.limits) {
    for (const std::string& user : limit.users) names.insert("user " + user);
    for (const std::string& group : limit.groups) names.insert("group " + group);
  }
  return names;
}

bool NamesAUser(const std::set<std::string>& limited) {
  return std::ranges::any_of(limited,
                             [](const std::string& name) { return name.starts_with("user ") && name != "user *"; });
}

class ReloadReview {
 public:
  explicit ReloadReview(const ConfigPair& pair) : pair_(pair) {}

  Changes Review() {
    ReviewSettings();
    ReviewPartitions();
    PromisedQueues before;
    PromisedQueues after;
    before.Write(pair_.old_partition());
    after.Write(pair_.new_partition());
    for (const auto& [path, queue] : after.by_path()) {
      const auto old_queue = before.by_path().find(path);
      if (old_queue == before.by_path().end()) continue;
      ReviewProperties(old_queue->second, queue);
      ReviewLimits(*old_queue->second.spec, queue);
      ReviewMax(old_queue->second, queue);
      ReviewType(*old_queue->second.spec, queue);
    }
    ReviewWarnings();
    return std::move(changes_);
  }

 private:
  void Add(Change::Effect effect, std::string kind, std::string text, std::vector<std::string> queues = {}) {
    changes_.push_back({Change::Topic::kReload, effect, std::move(kind), std::move(text), std::move(queues)});
  }

  void AddDefect(Fix fix, Change::Effect effect, const std::string& queue, const std::string& text) {
    const std::string id(kFixes[fix]);
    const std::string& ticket = KnownFindings().DefectCalled(id)->ticket;
    Add(effect, id, fmt::format("{} {} (the known defect {}{})", queue, text, id, ticket.empty() ? "" : ", " + ticket),
        {queue});
  }

  void ReviewSettings() {
    const SettingTexts& before = pair_.before.config->settings;
    const SettingTexts& after = pair_.after.config->settings;
    if (!ServiceSettings::Of(before).hot_refresh)
      Add(kChanged, "needs-restart",
          "service.enableConfigHotRefresh is off, so nothing changes until the scheduler restarts");
    SettingTexts all = before;
    all.insert(after.begin(), after.end());
    std::vector<std::string> keys;
    for (const auto& [key, value] : all) {
      const bool is_read_at_start =
          (key.starts_with("service.") || key.starts_with("kubernetes.")) && key != "service.enableConfigHotRefresh";
      if (is_read_at_start && (!before.contains(key) || !after.contains(key) || after.at(key) != value))
        keys.push_back(key);
    }
    if (!keys.empty()) Add(kChanged, "needs-restart", "The scheduler must restart to take up " + JoinSome(keys));
  }

  void ReviewPartitions() {
    for (const PartitionConfig& partition : pair_.before.config->partitions) {
      const auto is_same = [&](const PartitionConfig& other) { return Lower(other.name) == Lower(partition.name); };
      if (std::ranges::none_of(pair_.after.config->partitions, is_same))
        Add(kWorse, "YUNIKORN-3410",
            fmt::format("The partition {} is gone, and a reload that removes one hangs the scheduler. Restart it "
                        "instead (the known defect YUNIKORN-3410)",
                        partition.name));
    }
  }

  void ReviewProperties(const PromisedQueue& before, const PromisedQueue& after) {
    std::vector<std::string> kept;
    for (const auto& [key, value] : before.properties) {
      QueueSettings with_it = after.settings;
      if (!after.properties.contains(key)) with_it.Apply({{key, value}});
      if (with_it != after.settings) kept.push_back(fmt::format("{}: {}", key, value));
    }
    if (!kept.empty())
      AddDefect(
          Fix::kReloadResetsProperties, kChanged, after.path,
          fmt::format("keeps {} until the scheduler restarts. Write the default value instead of deleting the line",
                      Join(kept)));
    const bool is_ranked_anew = before.settings.priority_offset != after.settings.priority_offset ||
                                before.settings.priority_fence != after.settings.priority_fence;
    if (is_ranked_anew && kept.empty() && after.parent != nullptr && after.parent->parent != nullptr)
      AddDefect(Fix::kReloadUpdatesPriorities, kChanged, after.path,
                "gives its parent its old priority, until one of its pods comes or goes");
  }

  void ReviewType(const QueueSpec& before, const PromisedQueue& after) {
    if (before.IsLeaf() && !after.spec->IsLeaf())
      AddDefect(Fix::kServeRetypedQueue, kWorse, after.path,
                "becomes a parent, and the applications in it are never scheduled again. Empty it first");
    if (!before.IsLeaf() && after.spec->IsLeaf() && !after.properties.contains("application.sort.policy"))
      AddDefect(
          Fix::kReloadResetsProperties, kChanged, after.path,
          "becomes a leaf, keeps a parent's fair order, and so rejects gangs. Give it application.sort.policy: fifo");
  }

  void ReviewLimits(const QueueSpec& before, const PromisedQueue& after) {
    const std::set<std::string> was = LimitedBy(before);
    const std::set<std::string> is = LimitedBy(*after.spec);
    for (const std::string& name : is) {
      if (name.starts_with("group ") && !was.contains(name))
        AddDefect(Fix::kRegroupAtReload, kChanged, after.path,
                  fmt::format("gets a limit for {}, which may not count the pods that already run", name));
    }
    for (const std::string& name : was) {
      if (is.contains(name)) continue;
      if (name == "user *") {
        if (NamesAUser(was) && NamesAUser(is))
          AddDefect(Fix::kKeepLimitsAtReload, kChanged, after.path,
                    "keeps its deleted limit for the users that the scheduler already knows");
        continue;
      }
      std::vector<std::string> below;
      ForEachQueue(
          *after.spec,
          [&](const QueueSpec& queue, const std::string& path) {
            if (LimitedBy(queue).contains(name)) below.push_back(path);
          },
          after.path);
      if (!below.empty())
        AddDefect(Fix::kKeepLimitsAtReload, kWorse, after.path,
                  fmt::format("loses its limit for {}, and that drops the one in {} too, until the next reload", name,
                              JoinSome(below)));
    }
  }

  void ReviewMax(const PromisedQueue& before, const PromisedQueue& after) {
    const Duration delay = after.settings.quota_preemption_delay;
    if (!pair_.new_partition().quota_preemption_enabled || delay == 0s || !IsCut(before.max, after.max)) return;
    if (after.max.FitsStrict(before.max)) {
      Add(kChanged, "quota-preemption",
          fmt::format("If {} is above its new max, its pods are evicted {} after the reload", after.path,
                      FormatDuration(delay)),
          {after.path});
    } else {
      AddDefect(Fix::kQuotaTimerFollowsConfig, kChanged, after.path,
                "is not brought down to its new max, since that also adds or raises a type");
    }
  }

  // Those of `check` that the old config did not have.
  void ReviewWarnings() {
    std::set<std::string> old_warnings;
    for (Remark& remark : WarningsAbout(*pair_.before.config, pair_.types)) old_warnings.insert(std::move(remark.text));
    for (const Remark& remark : WarningsAbout(*pair_.after.config, pair_.types)) {
      std::string_view text = remark.text;
      if (text.ends_with('.')) text.remove_suffix(1);
      if (!old_warnings.contains(remark.text))
        Add(kChanged, "warning", fmt::format("{}:{}: {}", pair_.after.file, remark.line, text));
    }
  }

  const ConfigPair& pair_;
  Changes changes_;
};

}  // namespace

Changes ReloadChanges(const ConfigPair& pair) { return ReloadReview(pair).Review(); }

}  // namespace ykchaos
