// Reads scenario files. Everything here throws InputError with the file, the line and the cause.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "core/base/yaml_document.h"
#include "harness/scenario/scenario.h"

namespace ykchaos {

// Gives the text of a queue config or a manifest that a scenario refers to by path.
using FileSource = std::function<std::string(const std::filesystem::path&)>;

// For a scenario that came inside another file, and must not lead to the reader's own files.
std::string RefuseFile(const std::filesystem::path& path);

// `path` names the text in messages, and is what relative paths in it start from.
Scenario ParseScenario(const std::string& text, const std::filesystem::path& path, const FileSource& files);
Scenario ParseScenario(const std::string& text, const std::filesystem::path& path = "scenario.yaml");

Scenario ParseScenario(const YamlFile& file);
Scenario LoadScenario(const std::filesystem::path& path);

}  // namespace ykchaos
