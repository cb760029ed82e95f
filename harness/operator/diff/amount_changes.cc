#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/model/quantity.h"
#include "harness/operator/diff/comparisons.h"

namespace ykchaos {
namespace {

// An amount of 0 counts, since it bars its type.
std::string AsWritten(const Resources& amounts, const ResourceTypes& types) {
  std::vector<std::string> parts;
  for (const ResourceType type : amounts.types())
    parts.push_back(types.Name(type) + ": " + FormatQuantity(amounts[type], type));
  return parts.empty() ? "none" : "{" + Join(parts) + "}";
}

void AddDifferences(const QueueQuota& before, const QueueQuota& after, const ResourceTypes& types, const char* whose,
                    std::vector<std::string>& parts) {
  const auto add = [&](const char* name, const std::string& old_text, const std::string& new_text) {
    if (old_text != new_text) parts.push_back(fmt::format("{}{} from {} to {}", whose, name, old_text, new_text));
  };
  const auto number = [](std::uint64_t most) { return most == 0 ? "none" : std::to_string(most); };
  add("guarantee", AsWritten(before.guaranteed, types), AsWritten(after.guaranteed, types));
  add("max", AsWritten(before.max, types), AsWritten(after.max, types));
  add("maxapplications", number(before.max_applications), number(after.max_applications));
}

}  // namespace

Changes AmountChanges(const ConfigPair& pair) {
  std::map<std::string, const QueueSpec*> old_queues;
  ForEachQueue(pair.old_partition().root,
               [&](const QueueSpec& queue, const std::string& path) { old_queues[path] = &queue; });
  Changes changes;
  const auto add = [&](const char* kind, const std::string& path, const std::string& text) {
    changes.push_back({Change::Topic::kAmount, Change::Effect::kChanged, kind, path + text, {path}});
  };
  ForEachQueue(pair.new_partition().root, [&](const QueueSpec& queue, const std::string& path) {
    const auto found = old_queues.extract(path);
    if (found.empty()) return add("added", path, " is new");
    const QueueSpec& old_queue = *found.mapped();
    std::vector<std::string> parts;
    AddDifferences(old_queue.quota, queue.quota, pair.types, "", parts);
    AddDifferences(old_queue.child_template, queue.child_template, pair.types, "its child template's ", parts);
    if (!std::ranges::equal(old_queue.limits, queue.limits, &Limit::SameAs))
      parts.emplace_back("other user or group limits");
    if (!parts.empty()) add("resized", path, ": " + Join(parts, "; "));
  });
  for (const auto& [path, queue] : old_queues) add("removed", path, " is gone");
  return changes;
}

}  // namespace ykchaos
