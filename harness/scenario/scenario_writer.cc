#include "harness/scenario/scenario_writer.h"

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "core/base/yaml_writer.h"
#include "core/model/quantity.h"
#include "harness/scenario/step_keys.h"
#include "harness/yunikorn/config/config_writer.h"

namespace ykchaos {
namespace {

using Style = YamlWriter::Style;

class ScenarioWriter {
 public:
  explicit ScenarioWriter(const Scenario& scenario) : scenario_(scenario) {}

  std::string Text() {
    out_.Map("", Style::kBlock, [&] {
      out_.Field("version", kScenarioVersion);
      out_.Field("name", scenario_.name);
      out_.FieldUnless("description", scenario_.description, "");
      out_.Field("seed", scenario_.seed);
      out_.FieldUnless("profile", kProfiles[scenario_.profile], kProfiles[Profile::kRelease]);
      out_.List("fixes", scenario_.fixes.Names());
      WriteQueueConfig(out_, "queues", *scenario_.queues, scenario_.types);
      if (!scenario_.queues->settings.empty()) WriteSettings(*scenario_.queues);
      if (scenario_.nodes.empty()) out_.EmptyList("nodes");
      out_.List("nodes", Style::kBlock, scenario_.nodes, [&](const NodeGroup& group) { WriteNodes("", group); });
      if (scenario_.steps.empty()) out_.EmptyList("steps");
      out_.List("steps", Style::kBlock, scenario_.steps, [&](const Step& step) { WriteStep(step); });
      out_.List("faults", Style::kBlock, scenario_.faults, [&](const FaultSpec& fault) { WriteFault(fault); });
      out_.FieldUnless("settle", scenario_.settle, 0s);
      out_.List("require", Style::kOneLine, scenario_.require,
                [&](Requirement item) { out_.Item(kRequirements[item]); });
      out_.List("expect", Style::kBlock, scenario_.expect, [&](const Expectation& item) { WriteExpectation(item); });
      WriteOutcome(scenario_.outcome);
    });
    return out_.Text();
  }

 private:
  void WriteSettings(const QueueConfig& config) {
    out_.Map("settings", config.settings.empty() ? Style::kOneLine : Style::kBlock, [&] {
      for (const auto& [key, value] : config.settings) out_.Field(key, value);
    });
  }

  // Writes the amounts that differ from `usual`.
  void WriteAmounts(const Resources& amounts, const Resources& usual) {
    std::vector<std::pair<std::string, std::string>> others;
    for (const ResourceType type : amounts.types() | usual.types()) {
      if (amounts[type] == usual[type] && usual.Has(type)) continue;
      const std::string name = scenario_.types.KubernetesName(type);
      if (type == kVcore || type == kMemory) {
        out_.Field(name, FormatQuantity(amounts[type], type));
      } else {
        others.emplace_back(name, FormatQuantity(amounts[type], type));
      }
    }
    out_.Pairs("resources", others);
  }

  void WriteNodes(std::string_view key, const NodeGroup& group) {
    out_.Map(key, Style::kOneLine, [&] {
      out_.Field("name", group.node.name);
      out_.FieldUnless("count", group.count, 1);
      WriteAmounts(group.node.capacity, NodeSpec().capacity);
      out_.Pairs("labels", group.node.labels);
      out_.List("taints", group.node.taints);
    });
  }

  void WriteKeys(const Keys& keys, const Keys& usual) {
    for (std::size_t i = 0; i < keys.size(); ++i) WriteKey(out_, keys[i], usual[i]);
  }

  void WriteGang(const PodSpec& pod, const Gang& gang) {
    const TaskGroup& group = gang.groups[gang.FindGroup(pod.task_group)];
    out_.Map("gang", Style::kOneLine, [&] {
      out_.FieldUnless("group", group.name, "g");
      out_.Field("minMember", group.min_member);
      WriteAmounts(group.size, pod.request);
      if (gang.timeout) out_.Field("timeout", *gang.timeout);
      out_.Field("style", kGangStyles[gang.style]);
      out_.Pairs("selector", group.selector);
      out_.List("tolerations", group.tolerations);
      // A manifest's task group always has its own, which is mostly empty, like its member's.
      if (group.node_affinity != pod.node_affinity) out_.List("nodeAffinity", group.node_affinity);
      const PodRelations none;
      WriteKeys(KeysOf(group.relations), KeysOf(none));
    });
  }

  void WriteJob(const JobPolicy& job) {
    const JobPolicy usual;
    out_.Map("job", Style::kOneLine, [&] {
      out_.FieldUnless("backoffLimit", job.backoff_limit, usual.backoff_limit);
      out_.FieldUnless("podReplacementPolicy", kPodReplacements[job.replacement], kPodReplacements[usual.replacement]);
      if (job.deadline) out_.Field("activeDeadline", *job.deadline);
    });
  }

  void WriteNamespaceQuota(const NamespaceQuota& quota) {
    out_.Map("namespaceQuota", Style::kOneLine, [&] {
      if (!quota.max.empty()) out_.Map("max", Style::kOneLine, [&] { WriteAmounts(quota.max, {}); });
      if (!quota.guaranteed.empty())
        out_.Map("guaranteed", Style::kOneLine, [&] { WriteAmounts(quota.guaranteed, {}); });
      out_.FieldUnless("maxApplications", quota.max_applications, 0U);
    });
  }

  void WriteSubmit(const Submit& submit) {
    const PodSpec& pod = submit.pod;
    // These defaults follow from other keys.
    Submit usual;
    usual.pod.app = pod.name;
    usual.pod.recreate = pod.IsReplacedUnderNewName();
    if (!submit.running.empty()) usual.count = submit.count;

    const Keys keys = KeysOf(submit);
    const Keys usual_keys = KeysOf(usual);
    out_.Map("submit", Style::kOneLine, [&] {
      for (std::size_t i = 0; i < keys.size(); ++i) {
        if (keys[i].name == "resources") WriteAmounts(pod.request, usual.pod.request);
        WriteKey(out_, keys[i], usual_keys[i]);
      }
      if (pod.IsReplacedUnderNewName()) out_.Field("controller", kControllers[pod.controller]);
      if (submit.IsJob() && submit.job != JobPolicy()) WriteJob(submit.job);
      if (pod.submitter.quota != NamespaceQuota()) WriteNamespaceQuota(pod.submitter.quota);
      if (pod.gang) WriteGang(pod, *pod.gang);
    });
  }

  void WriteAction(const StepAction& action) {
    if (const auto* submit = std::get_if<Submit>(&action)) {
      WriteSubmit(*submit);
    } else if (const auto* added = std::get_if<AddNodes>(&action)) {
      WriteNodes("addNodes", added->nodes);
    } else if (const auto* reload = std::get_if<Reload>(&action)) {
      WriteReload(*reload);
    } else {
      out_.Map(KindOfStep(action).name, Style::kOneLine, [&] {
        WriteKeys(KeysOf(action), UsualKeysOf(action));
        if (const Resources* amounts = AmountsOf(action)) WriteAmounts(*amounts, {});
      });
    }
  }

  void WriteReload(const Reload& reload) {
    out_.Map("reload", Style::kBlock, [&] {
      WriteQueueConfig(out_, "queues", *reload.queues, scenario_.types);
      if (reload.queues->settings != scenario_.queues->settings) WriteSettings(*reload.queues);
    });
  }

  void WriteCue(const std::optional<Cue>& cue) {
    if (!cue) return;
    out_.Map("after", Style::kOneLine, [&] {
      out_.Field("event", kFailPoints[cue->call]);
      out_.FieldUnless("pods", cue->pods, "*");
      out_.FieldUnless("count", cue->count, 1U);
      out_.FieldUnless("delay", cue->delay, 0s);
    });
  }

  void WriteStep(const Step& step) {
    out_.Map("", Style::kBlock, [&] {
      if (!step.after || step.at > 0s) out_.Field("at", step.DueAt(Draws(scenario_.seed)));
      WriteCue(step.after);
      WriteAction(step.action);
    });
  }

  void WriteFault(const FaultSpec& fault) {
    out_.Map("", Style::kOneLine, [&] {
      out_.Field("point", kFailPoints[fault.point]);
      out_.FieldUnless(InfoOf(fault.point).objects, fault.objects, "*");
      out_.FieldUnless("effect", kEffects[fault.effect], kEffects[Effect::kError]);
      if (fault.point == FailPoint::kNodeFlap) {
        out_.Field("down", fault.delay);
      } else if (fault.effect == Effect::kDelay || fault.delay > 0s) {
        out_.Field("delay", fault.delay);
      }
      out_.FieldUnless("status", fault.status, kDefaultFaultStatus);
      if (fault.retry_after) out_.Field("retryAfter", *fault.retry_after);
      if (fault.times) out_.Field("times", *fault.times);
      out_.FieldUnless("probability", fault.probability, 1);
      out_.FieldUnless("from", fault.from, 0s);
      if (fault.until) out_.Field("until", *fault.until);
      WriteCue(fault.after);
    });
  }

  void WriteOutcome(const StatedOutcome& outcome) {
    // Null stands for the entry of evictions.
    std::vector<const PodOutcome*> entries;
    entries.reserve(outcome.pods.size() + 1);
    for (const PodOutcome& stated : outcome.pods) entries.push_back(&stated);
    if (outcome.evictions) entries.push_back(nullptr);
    out_.List("outcome", Style::kBlock, entries, [&](const PodOutcome* stated) {
      out_.Map("", Style::kOneLine, [&] {
        if (stated == nullptr) {
          out_.Field("evictions", outcome.evictions.value_or(0));
          return;
        }
        out_.Field("pods", stated->pods);
        out_.Field("state", kPodStates[stated->state]);
        if (stated->count) out_.Field("count", *stated->count);
      });
    });
  }

  void WriteExpectation(const Expectation& expectation) {
    out_.Map("", Style::kOneLine, [&] {
      out_.Field("rule", kRules[expectation.rule]);
      out_.Field("because", expectation.because);
      out_.FieldUnless("sometimes", expectation.sometimes, false);
    });
  }

  const Scenario& scenario_;
  YamlWriter out_;
};

}  // namespace

std::string ScenarioText(const Scenario& scenario) { return ScenarioWriter(scenario).Text(); }

}  // namespace ykchaos
