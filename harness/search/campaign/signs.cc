#include "harness/search/campaign/signs.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include <re2/re2.h>

#include "core/base/text.h"
#include "harness/search/campaign/finding.h"
#include "harness/search/campaign/slow_calls.h"
#include "oracles/judge.h"

namespace ykchaos {
namespace {

// What the log calls a pod, and its application.
struct Names {
  std::vector<std::string> pod;
  std::vector<std::string> app;
};

Names NamesOf(PodId pod, const Recording& recording) {
  return {recording.log.pod_names.at(pod.value), {recording.history.roster.Spec(pod).app}};
}

bool MentionsPodOrApp(const Sign& sign) {
  const auto mentions = [](const std::string& pattern) {
    return pattern.find("POD") != std::string::npos || pattern.find("APP") != std::string::npos;
  };
  return std::ranges::any_of(sign.log, mentions) || std::ranges::any_of(sign.not_in_log, mentions);
}

// A glob that has the word becomes one for each name.
std::vector<std::string> Expand(const std::vector<std::string>& globs, const char* word,
                                const std::vector<std::string>& names) {
  std::vector<std::string> expanded;
  for (const std::string& glob : globs) {
    if (glob.find(word) == std::string::npos) {
      expanded.push_back(glob);
      continue;
    }
    for (const std::string& name : names) RE2::GlobalReplace(&expanded.emplace_back(glob), word, name);
  }
  return expanded;
}

bool HasLinesOf(const Sign& sign, const Names& names, const std::vector<std::string_view>& lines) {
  const auto find = [&](const std::string& pattern, auto from) {
    const std::vector<std::string> globs = Expand(Expand({"*" + pattern + "*"}, "POD", names.pod), "APP", names.app);
    return std::find_if(from, lines.end(), [&](std::string_view line) {
      return std::ranges::any_of(globs, [&](const std::string& glob) { return GlobMatches(glob, std::string(line)); });
    });
  };
  auto next = lines.begin();
  for (const std::string& pattern : sign.log) {
    next = find(pattern, next);
    if (next == lines.end()) return false;
    ++next;
  }
  return std::ranges::all_of(sign.not_in_log,
                             [&](const std::string& pattern) { return find(pattern, lines.begin()) == lines.end(); });
}

bool Shows(const Sign& sign, const Violation& violation, const Recording& recording) {
  if (std::ranges::count(sign.rules, violation.rule) == 0) return false;
  if (sign.behind_slow_call && !IsBehindSlowCall(violation, recording)) return false;
  const std::vector<std::string_view> lines = Split(recording.log.text, '\n');
  if (!MentionsPodOrApp(sign)) return HasLinesOf(sign, {}, lines);
  const auto shows_for = [&](PodId pod) { return HasLinesOf(sign, NamesOf(pod, recording), lines); };
  if (!violation.pods.empty()) return shows_for(violation.pods[0]);
  // A violation that is about no pod, such as a wrong total, may come from any.
  for (const PodId pod : recording.history.roster.pods().ids()) {
    if (shows_for(pod)) return true;
  }
  return false;
}

}  // namespace

std::string DefectBySign(const Recording& recording, Rule rule, const KnownFindings& known, FixSet fixes) {
  if (recording.log.text.empty()) return "";
  for (const Violation& violation : Judge(recording.history, recording.snapshot).violations) {
    if (violation.environment || (violation.rule != rule && (IsBreakdown(rule) || IsBreakdown(violation.rule))))
      continue;
    for (const Defect* defect : known.AllDefects()) {
      const std::optional<Fix> fix = kFixes.Find(defect->id);
      if (fix && fixes.Has(*fix)) continue;
      if (std::ranges::any_of(defect->signs, [&](const Sign& sign) { return Shows(sign, violation, recording); }))
        return defect->id;
    }
  }
  return "";
}

}  // namespace ykchaos
