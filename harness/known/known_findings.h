// The defects that are known, and the findings that a user has accepted. docs/known.md describes their file.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/scheduler/switches/fixes.h"
#include "oracles/rules.h"
#include "reports/severity.h"

namespace ykchaos {

// What a defect leaves in a run on a binary, whatever the scenario that has led to it.
struct Sign {
  bool operator==(const Sign&) const = default;

  // The run must break one of these.
  std::vector<Rule> rules;
  // Globs on parts of lines, in the order of the log. POD and APP stand for the pod that the violation is about,
  // and for its application.
  std::vector<std::string> log;
  // Globs like those, which no line of the whole log may match.
  std::vector<std::string> not_in_log;
  // The violation must come of news that was sent to the scheduler during a slow call.
  bool behind_slow_call = false;
};

struct Defect {
  bool operator==(const Defect&) const = default;
  // Whether that release, such as "1.9.0", has the fix. A build of unknown release counts as the newest.
  bool IsFixedBy(std::string_view release) const;

  // If the model has the defect, this is also the name of its fix.
  std::string id;
  std::string ticket;
  std::string title;
  std::string harm;
  Severity severity = Severity::kMajor;
  // Those on which its scenario was seen to fail.
  std::vector<std::string> releases;
  // The first release without it, or the name of a branch.
  std::string fixed_in;
  // A bundled name or a file.
  std::string scenario;
  // Globs on the names that a search on a binary gives it.
  std::vector<std::string> findings;
  // Any one of them tells that a failure of a binary is this defect.
  std::vector<Sign> signs;
  // Why YuniKorn seems to do this on purpose. Empty if it does not.
  std::string meant;
};

struct Acceptance {
  bool operator==(const Acceptance&) const = default;

  // A glob on the names of findings.
  std::string finding;
  std::string reason;
  // Version 1 of the file named a finding by these two.
  std::optional<Rule> rule;
  FixSet cure;
};

// What a user knows beyond the shipped defects. The look-ups cover both, and the user's word comes first.
struct KnownFindings {
  void Add(const KnownFindings& other);
  bool empty() const { return defects.empty() && accepted.empty(); }

  std::vector<const Defect*> AllDefects() const;
  // By its id, or else by its ticket. Null if there is none, in all three.
  const Defect* DefectCalled(std::string_view name) const;
  const Defect* DefectFoundAs(const std::string& finding) const;
  const Acceptance* AcceptanceOf(const std::string& finding) const;

  std::vector<Defect> defects;
  std::vector<Acceptance> accepted;
  // The release of the binary under test, if it says. A defect that this release has fixed is not known on it.
  std::string release;
};

// Those of ci/known-findings.yaml.
const std::vector<Defect>& ShippedDefects();

// The model's fix with that name, or the one for the shipped defect with that ticket.
std::optional<Fix> FixCalled(std::string_view name);

// Throws InputError.
KnownFindings ReadKnownFindings(const std::string& text, const std::string& file);
std::string KnownFindingsText(const KnownFindings& known);

}  // namespace ykchaos
