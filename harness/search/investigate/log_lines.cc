#include "harness/search/investigate/log_lines.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/base/text.h"

namespace ykchaos {
namespace {

constexpr std::size_t kMostLogLines = 14;
constexpr int kMostOfOneKind = 2;
constexpr std::size_t kWidestLogLine = 300;

// YuniKorn's logger, zap, separates these with tabs. The logger's name is left out.
struct LogLine {
  // Lines are of one kind if they come from one place in the code, and tell of the same change of state, if of any.
  std::string Kind() const {
    static const RE2 kTransition(R"(("source": "\w+", "destination": "\w+"))");
    std::string transition;
    RE2::PartialMatch(fields, kTransition, &transition);
    return fmt::format("{} {}", site, transition);
  }

  std::string_view time;
  std::string_view level;
  std::string_view site;
  std::string_view message;
  std::string_view fields;
};

std::vector<LogLine> ParseLog(std::string_view log) {
  std::vector<LogLine> lines;
  for (const std::string_view line : Split(log, '\n')) {
    const std::vector<std::string_view> parts = Split(line, '\t');
    if (parts.size() < 5 || parts[0].empty()) continue;
    lines.push_back(
        {parts[0].substr(parts[0].find('T') + 1), parts[1], parts[3], parts[4], parts.size() > 5 ? parts[5] : ""});
  }
  return lines;
}

std::set<std::string> KindsIn(std::string_view log) {
  std::set<std::string> kinds;
  for (const LogLine& line : ParseLog(log)) kinds.insert(line.Kind());
  return kinds;
}

// The core knows a pod only by its UID. The shim logs both.
std::map<std::string, std::string, std::less<>> PodsByUid(std::string_view log) {
  static const RE2 kAlias(R"re("task": "([0-9a-f-]{36})", "taskAlias": "[^/"]*/([^"]+)")re");
  std::map<std::string, std::string, std::less<>> names;
  re2::StringPiece rest(log.data(), log.size());
  for (std::string uid, name; RE2::FindAndConsume(&rest, kAlias, &uid, &name);) names[uid] = name;
  return names;
}

std::string WithPodNames(std::string_view fields, const std::map<std::string, std::string, std::less<>>& names) {
  static const RE2 kUpToUid(R"((.*?)([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}))");
  std::string text;
  re2::StringPiece rest(fields.data(), fields.size());
  for (std::string before, uid; RE2::Consume(&rest, kUpToUid, &before, &uid);) {
    const auto found = names.find(uid);
    text += before + (found == names.end() ? uid : found->second);
  }
  return text.append(rest.data(), rest.size());
}

bool NamesAny(const std::string& fields, const std::vector<std::string>& pods) {
  return std::ranges::any_of(pods, [&](const std::string& pod) {
    return fields.find('"' + pod + '"') != std::string::npos || fields.find('/' + pod + '"') != std::string::npos;
  });
}

}  // namespace

std::vector<std::string> LinesThatMatter(std::string_view log, std::string_view passing_log,
                                         const std::vector<std::string>& pods) {
  const std::vector<LogLine> lines = ParseLog(log);
  const std::set<std::string> usual = KindsIn(passing_log);
  const auto names = PodsByUid(log);
  std::vector<std::pair<int, std::size_t>> weighted;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const bool is_unusual = !usual.empty() && !usual.contains(lines[i].Kind());
    const bool is_warning = lines[i].level != "INFO" && lines[i].level != "DEBUG" && (is_unusual || usual.empty());
    const bool is_of_preemption = lines[i].site.find("preempt") != std::string_view::npos;
    const bool names_pod = pods.empty() || NamesAny(WithPodNames(lines[i].fields, names), pods);
    const int weight = (is_warning ? 4 : 0) + (is_unusual ? 2 : 0) + (is_of_preemption ? 2 : 0) + (names_pod ? 1 : 0);
    if (weight > 0) weighted.emplace_back(weight, i);
  }
  std::ranges::sort(weighted, std::greater());
  std::map<std::string, int> taken;
  std::set<std::size_t> chosen;
  for (const auto& [weight, index] : weighted) {
    if (chosen.size() < kMostLogLines && ++taken[lines[index].Kind()] <= kMostOfOneKind) chosen.insert(index);
  }
  std::vector<std::string> shown;
  for (const std::size_t index : chosen) {
    const LogLine& line = lines[index];
    const std::string text =
        fmt::format("{} {} {} {} {}", line.time, line.level, line.site, line.message, WithPodNames(line.fields, names));
    shown.push_back(text.size() > kWidestLogLine ? text.substr(0, kWidestLogLine) + "..." : std::string(Trim(text)));
  }
  return shown;
}

std::size_t CountKindsOnlyIn(std::string_view log, std::string_view other) {
  std::set<std::string> kinds = KindsIn(log);
  for (const std::string& kind : KindsIn(other)) kinds.erase(kind);
  return kinds.size();
}

}  // namespace ykchaos
