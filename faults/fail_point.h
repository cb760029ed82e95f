// The places where a fault can strike. To add one, add a value and a row here, and call FaultPlan::Hit there.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/base/enum_names.h"

namespace ykchaos {

enum class FailPoint : std::uint8_t { kBind, kDelete, kCreate, kPodStop, kPodWatch, kNodeWatch, kNodeFlap };

enum class Effect : std::uint8_t {
  // A call is refused, a watch is dropped, a node flaps.
  kError,
  // The call is applied, and reported as failed.
  kLostReply,
  kDelay,
};
inline constexpr auto kEffects = NameEnum<Effect>("effect", "error", "lost-reply", "delay");

struct FailPointInfo {
  FailPoint id;
  // This is also the point's name in libfiu, which needs a C string, so it must be a string literal.
  std::string_view name;
  // The scenario key whose glob picks its objects.
  std::string_view objects;
  // A call takes every effect, and an HTTP status. Other points take `error`, `delay` or both.
  bool is_call = false;
  bool takes_error = true;
  bool takes_delay = true;
};

inline constexpr auto kFailPointTable = std::to_array<FailPointInfo>({
    {.id = FailPoint::kBind, .name = "pod.bind", .objects = "pods", .is_call = true},
    {.id = FailPoint::kDelete, .name = "pod.delete", .objects = "pods", .is_call = true},
    {.id = FailPoint::kCreate, .name = "pod.create", .objects = "pods", .is_call = true},
    {.id = FailPoint::kPodStop, .name = "pod.stop", .objects = "pods", .takes_error = false},
    {.id = FailPoint::kPodWatch, .name = "pod.watch", .objects = "pods"},
    {.id = FailPoint::kNodeWatch, .name = "node.watch", .objects = "nodes"},
    {.id = FailPoint::kNodeFlap, .name = "node.flap", .objects = "nodes", .takes_delay = false},
});
static_assert(RowsAreInOrder(kFailPointTable));
inline constexpr auto kFailPoints = NameRows<FailPoint>("fail point", kFailPointTable);

constexpr const FailPointInfo& InfoOf(FailPoint point) { return kFailPointTable[static_cast<std::size_t>(point)]; }

}  // namespace ykchaos
