#include "harness/search/campaign/signs.h"

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include <re2/re2.h>

#include "core/base/text.h"
#include "harness/search/campaign/finding.h"
#include "oracles/judge.h"

namespace ykchaos {
namespace {

constexpr const char* kPodInSign = "POD";

// One for each name of the pod, if the pattern speaks of a pod.
std::vector<std::string> GlobsOf(const std::string& pattern, std::span<const std::string> pod_names) {
  if (pattern.find(kPodInSign) == std::string::npos) return {"*" + pattern + "*"};
  std::vector<std::string> globs;
  for (const std::string& name : pod_names)
    RE2::GlobalReplace(&globs.emplace_back("*" + pattern + "*"), kPodInSign, name);
  return globs;
}

bool Shows(const Sign& sign, const Violation& violation, const SchedulerLog& log) {
  if (std::ranges::count(sign.rules, violation.rule) == 0) return false;
  std::span<const std::string> pod_names;
  if (!violation.pods.empty()) pod_names = log.pod_names.at(violation.pods[0].value);
  const std::vector<std::string_view> lines = Split(log.text, '\n');
  auto next = lines.begin();
  for (const std::string& pattern : sign.log) {
    const std::vector<std::string> globs = GlobsOf(pattern, pod_names);
    next = std::find_if(next, lines.end(), [&](std::string_view line) {
      return std::ranges::any_of(globs, [&](const std::string& glob) { return GlobMatches(glob, std::string(line)); });
    });
    if (next == lines.end()) return false;
    ++next;
  }
  return true;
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
      if (std::ranges::any_of(defect->signs, [&](const Sign& sign) { return Shows(sign, violation, recording.log); }))
        return defect->id;
    }
  }
  return "";
}

}  // namespace ykchaos
