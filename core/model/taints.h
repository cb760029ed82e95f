// A node's taints and a pod's tolerations, matched as Kubernetes matches them.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "core/base/enum_names.h"

namespace ykchaos {

enum class TaintEffect : std::uint8_t { kNoSchedule, kNoExecute, kPreferNoSchedule };
inline constexpr auto kTaintEffects =
    NameEnum<TaintEffect>("taint effect", "NoSchedule", "NoExecute", "PreferNoSchedule");

struct Taint {
  // From KEY[=VALUE][:EFFECT], as kubectl writes it.
  static Taint Parse(std::string_view text);
  std::string Text() const;
  auto operator<=>(const Taint&) const = default;

  std::string key;
  std::string value;
  TaintEffect effect = TaintEffect::kNoSchedule;
};

struct Toleration {
  // From KEY[=VALUE][:EFFECT]. What is left out matches anything, and so does the key `*`.
  static Toleration Parse(std::string_view text);
  std::string Text() const;
  bool Tolerates(const Taint& taint) const;
  auto operator<=>(const Toleration&) const = default;

  // Empty matches every key.
  std::string key;
  // No value stands for the operator Exists, which matches every value.
  std::optional<std::string> value;
  std::optional<TaintEffect> effect;
};

using Taints = std::set<Taint>;
using Tolerations = std::set<Toleration>;

// The first taint that keeps a pod with these tolerations off the node, or null.
const Taint* FirstUntolerated(const Taints& taints, const Tolerations& tolerations);

// Those that also drive a node's pods away.
Taints EvictingAmong(Taints taints);

}  // namespace ykchaos
