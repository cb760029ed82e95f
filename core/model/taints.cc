#include "core/model/taints.h"

#include <algorithm>

namespace ykchaos {

Toleration Toleration::Parse(std::string_view text) {
  Toleration toleration;
  if (const std::size_t colon = text.rfind(':'); colon != std::string_view::npos) {
    toleration.effect = kTaintEffects.Find(text.substr(colon + 1));
    if (toleration.effect) text = text.substr(0, colon);
  }
  const std::size_t equals = text.find('=');
  if (equals != std::string_view::npos) toleration.value = text.substr(equals + 1);
  if (text != "*") toleration.key = text.substr(0, equals);
  return toleration;
}

std::string Toleration::Text() const {
  std::string text = key.empty() ? "*" : key;
  if (value) text += "=" + *value;
  if (effect) text += ":" + std::string(kTaintEffects[*effect]);
  return text;
}

bool Toleration::Tolerates(const Taint& taint) const {
  return (key.empty() || key == taint.key) && (!value || value == taint.value) && (!effect || effect == taint.effect);
}

Taint Taint::Parse(std::string_view text) {
  const Toleration parts = Toleration::Parse(text);
  return {parts.key, parts.value.value_or(""), parts.effect.value_or(TaintEffect::kNoSchedule)};
}

std::string Taint::Text() const {
  Toleration parts = {key};
  if (!value.empty()) parts.value = value;
  if (effect != TaintEffect::kNoSchedule) parts.effect = effect;
  return parts.Text();
}

const Taint* FirstUntolerated(const Taints& taints, const Tolerations& tolerations) {
  for (const Taint& taint : taints) {
    if (taint.effect == TaintEffect::kPreferNoSchedule) continue;
    if (std::ranges::none_of(tolerations, [&](const Toleration& any) { return any.Tolerates(taint); })) return &taint;
  }
  return nullptr;
}

Taints EvictingAmong(Taints taints) {
  std::erase_if(taints, [](const Taint& taint) { return taint.effect != TaintEffect::kNoExecute; });
  return taints;
}

}  // namespace ykchaos
