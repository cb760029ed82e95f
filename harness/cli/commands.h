// The commands. Each throws InputError or BadValue for bad input, and any other exception if it could not judge.
#pragma once

#include "harness/cli/arguments.h"
#include "harness/cli/exit_status.h"

namespace ykchaos {

// Plays scenarios and reports their verdicts.
ExitStatus RunCommand(const Arguments& arguments);

// Reads and validates queue configs and scenarios. Goes on after a bad file, so that one call reports them all.
ExitStatus CheckCommand(const Arguments& arguments);

// Searches for failures, shrinks them, and with a binary confirms them.
ExitStatus ExploreCommand(const Arguments& arguments);

// Joins the shards of a campaign.
ExitStatus MergeCommand(const Arguments& arguments);

// Makes one failing scenario as small as it can be.
ExitStatus ShrinkCommand(const Arguments& arguments);

// Who is hurt if one queue config takes the place of another.
ExitStatus DiffCommand(const Arguments& arguments);

// The oracles on a real cluster's state dumps.
ExitStatus AuditCommand(const Arguments& arguments);

// A state dump as a scenario.
ExitStatus ImportCommand(const Arguments& arguments);

// Judges recorded live runs again.
ExitStatus JudgeCommand(const Arguments& arguments);

// The binary against the simulator.
ExitStatus CompareCommand(const Arguments& arguments);

// The binary against another binary.
ExitStatus GateCommand(const Arguments& arguments);

// Writes the profile file of a binary.
ExitStatus ProfileCommand(const Arguments& arguments);

// Investigates failures, and writes a report on each that a committer can fix from.
ExitStatus ReportCommand(const Arguments& arguments);

// A scenario as manifests and kubectl commands.
ExitStatus ExportCommand(const Arguments& arguments);

// Lists the known defects.
ExitStatus DefectsCommand(const Arguments& arguments);

// Lists the fixes of the model.
ExitStatus FixesCommand(const Arguments& arguments);

// Prints or writes random scenarios.
ExitStatus GenerateCommand(const Arguments& arguments);

}  // namespace ykchaos
