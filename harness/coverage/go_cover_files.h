// Reads what a `-cover` build leaves in GOCOVERDIR: one meta file as it starts, and a counter file each time that it
// exits. Go describes the format, version 1, in its package internal/coverage. All of these throw std::runtime_error.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "harness/coverage/coverage.h"

namespace ykchaos {

// The bytes of the folder's meta file. Empty if there is none, because the program is no `-cover` build.
std::string FindCoverMeta(const std::filesystem::path& folder);

CoverageMap ReadCoverMeta(std::string_view meta);

// The blocks that any of the folder's counter files has counted. Empty if there is no such file.
Blocks ReadCoverCounters(std::string_view meta, const std::filesystem::path& folder);

}  // namespace ykchaos
