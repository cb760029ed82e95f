#include "core/model/label_selector.h"

#include <optional>

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/base/errors.h"
#include "core/base/text.h"

namespace ykchaos {
namespace {

// Takes one requirement, and the comma after it, off the front of the text.
std::optional<LabelRequirement> ConsumeRequirement(re2::StringPiece& text) {
  static const RE2 kSet(R"(\s*([-\w./]+)\s+(in|notin)\s*\(([-\w.,\s]*)\)\s*(?:,|$))");
  static const RE2 kComparison(R"(\s*([-\w./]+)\s*(==?|!=|<|>)\s*([-\w.]*)\s*(?:,|$))");
  static const RE2 kPresence(R"(\s*(!?)\s*([-\w./]+)\s*(?:,|$))");
  using enum LabelOperator;
  LabelRequirement requirement;
  std::string op;
  std::string values;
  if (RE2::Consume(&text, kSet, &requirement.key, &op, &values)) {
    requirement.op = op == "in" ? kIn : kNotIn;
    for (const std::string_view value : Split(values, ',')) requirement.values.emplace_back(Trim(value));
  } else if (RE2::Consume(&text, kComparison, &requirement.key, &op, &values)) {
    if (op == "!=") requirement.op = kNotIn;
    if (op == "<" || op == ">") requirement.op = op == "<" ? kLt : kGt;
    if (requirement.op >= kGt && !ParseNumber<std::int64_t>(values)) return std::nullopt;
    requirement.values = {values};
  } else if (RE2::Consume(&text, kPresence, &op, &requirement.key)) {
    requirement.op = op.empty() ? kExists : kDoesNotExist;
  } else {
    return std::nullopt;
  }
  return requirement;
}

std::string RequirementText(const LabelRequirement& requirement) {
  using enum LabelOperator;
  const auto& [key, op, values] = requirement;
  if (op == kExists || op == kDoesNotExist) return (op == kExists ? "" : "!") + key;
  if (op == kGt || op == kLt) return key + (op == kGt ? ">" : "<") + Join(values, ",");
  if (values.size() == 1) return key + (op == kIn ? "=" : "!=") + values[0];
  return fmt::format("{} {} ({})", key, op == kIn ? "in" : "notin", Join(values, ","));
}

}  // namespace

const std::string* FindLabel(const Labels& labels, const std::string& key) {
  const auto found = labels.find(key);
  return found == labels.end() ? nullptr : &found->second;
}

bool LabelRequirement::IsMetBy(const std::string* value) const {
  using enum LabelOperator;
  if (value == nullptr) return op == kNotIn || op == kDoesNotExist;
  if (op == kGt || op == kLt) {
    const auto number = ParseNumber<std::int64_t>(*value);
    const auto bound = values.size() == 1 ? ParseNumber<std::int64_t>(values[0]) : std::nullopt;
    return number && bound && (op == kGt ? *number > *bound : *number < *bound);
  }
  return op == kExists || op == (std::ranges::count(values, *value) > 0 ? kIn : kNotIn);
}

LabelSelector LabelSelector::Parse(std::string_view text) {
  LabelSelector selector;
  const std::string_view trimmed = Trim(text);
  for (re2::StringPiece rest(trimmed.data(), trimmed.size()); !rest.empty();) {
    const std::optional<LabelRequirement> requirement = ConsumeRequirement(rest);
    if (!requirement) {
      throw BadValue(fmt::format(
          "'{:.60}' is no label selector such as 'zone in (a,b),disk=ssd,!spot'; one with a comma needs quotes", text));
    }
    selector.requirements.push_back(*requirement);
  }
  return selector;
}

std::string LabelSelector::Text() const {
  std::vector<std::string> parts;
  parts.reserve(requirements.size());
  for (const LabelRequirement& requirement : requirements) parts.push_back(RequirementText(requirement));
  return Join(parts, ",");
}

}  // namespace ykchaos
