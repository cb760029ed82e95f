// Go: core/pkg/scheduler/objects/queue.go, core/pkg/scheduler/partition.go,
//     core/pkg/scheduler/placement/{fixed_rule.go,placement.go,provided_rule.go,rule.go,tag_rule.go,user_rule.go}
#include "core/scheduler/placement_rules.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "core/model/names.h"
#include "core/scheduler/queue_tree.h"
#include "core/scheduler/switches/planted_bugs.h"

namespace ykchaos {
namespace {

// The path of the queue that a rule chooses. An empty path means that the next rule is tried, and no value at all means
// that the application is rejected.
using RuleResult = std::optional<std::string>;

std::string NameGivenBy(const std::string& kind, const PlacementRule& rule, const AppRequest& app) {
  if (kind == "provided") return *app.queue;
  if (kind == "user") return app.submitter->user;
  if (kind == "tag" && Lower(rule.value) == "namespace.parentqueue") return app.submitter->parent_queue;
  if (kind == "tag") return Lower(rule.value) == "namespace" ? app.submitter->name_space : "";
  return rule.value;
}

// Go: replaceDot (rule.go)
std::string EscapeDots(std::string_view name) {
  std::string escaped;
  for (const char letter : name) escaped += letter == '.' ? std::string("_dot_") : std::string(1, letter);
  return escaped;
}

// Go: providedRule.placeApplication (provided_rule.go), userRule.placeApplication (user_rule.go),
//     tagRule.placeApplication (tag_rule.go), fixedRule.placeApplication (fixed_rule.go)
RuleResult Evaluate(const Core& core, const PlacementRule& rule, const AppRequest& app) {
  const std::string kind = Lower(rule.name);
  std::string name = NameGivenBy(kind, rule, app);
  if (name.empty() || !FilterAllows(rule.filter, *app.submitter)) return "";

  const bool is_full_path =
      kind == "fixed" ? Lower(name).starts_with("root") : kind != "user" && name.starts_with("root.");
  if (!is_full_path && kind != "fixed") name = EscapeDots(name);
  if (!std::ranges::all_of(Split(name, '.'), IsQueueName)) return std::nullopt;

  std::string path = Lower(name);
  if (!is_full_path) {
    RuleResult parent = rule.parent.empty() ? "root" : Evaluate(core, rule.parent[0], app);
    if (!parent || parent->empty()) return parent;
    const Queue* parent_queue = FindQueue(core, *parent);
    if (parent_queue != nullptr && parent_queue->leaf && !core.fixes.Has(Fix::kTryNextPlacementRule))
      return std::nullopt;
    path = *parent + "." + path;
  }
  return rule.create || FindQueue(core, path) != nullptr ? path : "";
}

// Go: Queue.CheckSubmitAccess (queue.go)
bool MaySubmit(const Queue& queue, const Submitter& submitter) {
  for (const Queue* level = &queue; level != nullptr; level = level->parent) {
    if (level->IsDynamic()) continue;
    if (AclAllows(level->spec->submit_acl, submitter)) return true;
    if (AclAllows(level->spec->admin_acl, submitter) && !Planted(Bug::kAdminAclIgnored)) return true;
  }
  return Planted(Bug::kAclIgnored);
}

// Whether the queue at `path` accepts the application, so that no further rule is tried. It need not exist yet.
bool Takes(const Core& core, std::string_view path, const Submitter& submitter) {
  const Queue& nearest = DeepestQueueOn(core, path);
  if (nearest.path == path && (!nearest.leaf || nearest.draining)) return false;
  // YuniKorn finds out only later that a queue cannot be made there, and then rejects the application.
  if (nearest.path != path && (nearest.leaf || nearest.draining) && core.fixes.Has(Fix::kTryNextPlacementRule))
    return false;
  return path != kRecoveryQueue && MaySubmit(nearest, submitter);
}

// Go: PartitionContext.AddApplication (partition.go)
Queue* FindOrCreate(Core& core, std::string_view path) {
  Queue* queue = FindQueue(core, path);
  core.Note(Probe::kDynamicQueue, queue == nullptr);
  return queue != nullptr ? queue : CreateDynamicLeaf(core, path);
}

}  // namespace

Queue* RecoveryQueue(Core& core) { return FindOrCreate(core, kRecoveryQueue); }

// Go: AppPlacementManager.PlaceApplication (placement.go)
Queue* PlaceApplication(Core& core, const AppRequest& app) {
  static const std::vector<PlacementRule> kDefaultRules = {{.name = "provided"}};
  const std::vector<PlacementRule>& configured = core.config->placement_rules;
  for (const PlacementRule& rule : configured.empty() ? kDefaultRules : configured) {
    const RuleResult path = Evaluate(core, rule, app);
    if (!path) return nullptr;
    if (!path->empty() && Takes(core, *path, *app.submitter)) return FindOrCreate(core, *path);
  }
  core.Note(Probe::kRecoveryQueueUsed, app.recovered);
  if (app.recovered) return RecoveryQueue(core);
  Queue* fallback = FindQueue(core, "root.default");
  return fallback != nullptr && Takes(core, fallback->path, *app.submitter) ? fallback : nullptr;
}

}  // namespace ykchaos
