// Reads and writes the values of a submit's nodeAffinity, podAffinity, podAntiAffinity and topologySpread.
#pragma once

#include <string_view>
#include <vector>

#include "core/base/yaml_value.h"
#include "core/model/pod_relations.h"

namespace ykchaos {

class YamlWriter;

// One selector, or a list of them.
NodeAffinity ReadNodeAffinity(const YamlValue& yaml);
std::vector<PodTerm> ReadPodTerms(const YamlValue& list);
std::vector<TopologySpread> ReadSpreads(const YamlValue& list);

// These write nothing for an empty list.
void WritePodTerms(YamlWriter& out, std::string_view key, const std::vector<PodTerm>& terms);
void WriteSpreads(YamlWriter& out, std::string_view key, const std::vector<TopologySpread>& spreads);

}  // namespace ykchaos
