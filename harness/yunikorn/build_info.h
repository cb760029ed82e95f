// What a scheduler binary says of its own source.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/model/scheduler_version.h"

namespace ykchaos {

// The list of modules that Go's linker puts into a program. None if the file is not a Go program.
std::optional<std::string> ReadGoModules(const std::filesystem::path& program);

// YuniKorn's Makefile stamps the release and the commits into the first line of the log. A plain `go build` leaves
// them empty, and then the list of modules has to do.
SchedulerVersion ReadSchedulerVersion(std::string_view log, std::string_view go_modules);

// Whether it is known to be of a release before 1.`minor`. A build of a branch counts as the newest.
bool IsBeforeRelease(int minor, const SchedulerVersion& version);

}  // namespace ykchaos
