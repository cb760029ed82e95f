// Tells the new findings of a campaign from those that are known, so that a night is red only for something new.
#pragma once

#include <cstdint>
#include <vector>

#include "harness/search/campaign/campaign.h"

namespace ykchaos {

// The defects behind a finding: those of its cure, or else the one that lists its name. Empty if none is known.
std::vector<const Defect*> DefectsBehind(const Cause& cause, const KnownFindings& known);

// It is accepted, or is due to known defects that the release under test has not fixed.
bool IsKnown(const Cause& cause, const KnownFindings& known);

// `back` is a known defect that the base lacks, or that the release under test should have fixed.
enum class Standing : std::uint8_t { kNew, kBack, kInBase, kKnown, kAccepted };
inline constexpr auto kStandings = NameEnum<Standing>("standing", "new", "back", "in base", "known", "accepted");

// Unlike IsKnown, these also go by what the base has shown.
Standing StandingOf(const Finding& finding, const KnownFindings& known);
inline bool IsNew(const Finding& finding, const KnownFindings& known) {
  return StandingOf(finding, known) <= Standing::kBack;
}

// What the campaign was given, with each of its new findings accepted too. This is its known.yaml.
KnownFindings KnownAfter(const Campaign& campaign);

// The accepted findings that the campaign did not come upon.
std::vector<Acceptance> NoLongerFound(const Campaign& campaign);

// A campaign whose findings are all known is red by design.
Verdict VerdictOf(const Campaign& campaign);

}  // namespace ykchaos
