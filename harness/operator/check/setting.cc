#include "harness/operator/check/setting.h"

#include <fmt/core.h>

namespace ykchaos {

Setting QuotaSetting(const PromisedQueue& queue, Setting::Kind kind, const std::string& key,
                     const std::string& line_key, const std::string& what) {
  const bool in_template = queue.spec == nullptr;
  const PromisedQueue* owner = &queue;
  while (in_template && owner->child_template == nullptr && owner->parent != nullptr) owner = owner->parent;
  const QueueQuota& quota = in_template ? owner->spec->child_template : owner->spec->quota;
  const auto written = quota.lines.find(line_key);
  const int line = written == quota.lines.end() ? owner->spec->line : written->second;
  const std::string text = fmt::format("{} {} {}", what, in_template ? "in the childtemplate of" : "on", owner->path);
  return {line, kind, owner->path, in_template, key, text};
}

Setting PropertySetting(const PromisedQueue& queue, const std::string& key) {
  const PromisedQueue* owner = &queue;
  while (owner->spec != nullptr && owner->parent != nullptr && !owner->spec->quota.properties.contains(key))
    owner = owner->parent;
  return QuotaSetting(*owner, Setting::Kind::kProperty, key, key, key + ": " + queue.properties.at(key));
}

}  // namespace ykchaos
