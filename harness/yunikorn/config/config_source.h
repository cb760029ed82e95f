// Finds the config that YuniKorn would run, in a file as people keep it: bare, in ConfigMaps, in Helm values, or at any
// other depth.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/base/yaml_document.h"
#include "core/model/queue_config.h"
#include "core/model/resource_types.h"

namespace ykchaos {

struct FoundConfig {
  std::shared_ptr<const QueueConfig> config;
  // What messages call the text that the config's lines are counted in. Mostly the file itself.
  std::string file;
  // What the user should be told first.
  std::vector<std::string> notices;
};

// Validates it, and adds its resource types to `types`. Throws InputError, also if there is none, if there are several,
// or if YuniKorn would never read it or would die of it at its start.
FoundConfig FindQueueConfig(const YamlFile& file, ResourceTypes& types);
// The same for a text. Outside the queue text a repeated key gets a notice, and its last value counts, as in kubectl
// and Helm.
FoundConfig FindQueueConfig(const std::string& text, const std::string& name, ResourceTypes& types);

// For a file that was read with `takes_repeated_keys` and turns out to allow none. Throws InputError if it has one.
void RefuseRepeatedKeys(const YamlFile& file);

// Empty unless `release`, such as "1.6", is another than the one that is modelled.
std::string OtherReleaseNotice(const std::string& file, const std::string& release);

}  // namespace ykchaos
