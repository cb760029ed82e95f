#include "harness/yunikorn/usage_report.h"

#include <algorithm>
#include <optional>

#include "core/base/json_fields.h"
#include "core/base/text.h"

namespace ykchaos {
namespace {

void AddUsageLines(const nlohmann::json& queue, TrackedUsage line, const ResourceTypes& types,
                   std::vector<TrackedUsage>& lines) {
  for (const nlohmann::json& child : Field(queue, "children")) AddUsageLines(child, line, types, lines);
  line.queue = Lower(TextField(queue, "queuePath"));
  // Before 1.7 the amounts lie one level deeper.
  const nlohmann::json& usage = Field(queue, "resourceUsage");
  for (const auto& [name, amount] : (usage.contains("Resources") ? Field(usage, "Resources") : usage).items()) {
    if (const std::optional<ResourceType> type = types.Find(name)) line.used.Set(*type, amount);
  }
  if (!line.used.IsZero()) lines.push_back(std::move(line));
}

}  // namespace

std::vector<TrackedUsage> ReadUsageReport(const std::string& users, const std::string& groups,
                                          const ResourceTypes& types) {
  std::vector<TrackedUsage> lines;
  for (const nlohmann::json& user : nlohmann::json::parse(users))
    AddUsageLines(Field(user, "queues"), {false, TextField(user, "userName")}, types, lines);
  for (const nlohmann::json& group : nlohmann::json::parse(groups))
    AddUsageLines(Field(group, "queues"), {true, TextField(group, "groupName")}, types, lines);
  std::ranges::sort(lines, {}, &TrackedUsage::Key);
  return lines;
}

}  // namespace ykchaos
