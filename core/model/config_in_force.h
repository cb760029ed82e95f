// Which of the written configs the scheduler takes up. With hot refresh off, it takes none until it restarts.
#pragma once

#include <utility>

#include "core/model/queue_config.h"
#include "core/model/service_settings.h"

namespace ykchaos {

// Each call returns the config that comes into force with it, or null.
class ConfigInForce {
 public:
  const QueueConfig* OnWritten(const QueueConfig& config) {
    waiting_ = &config;
    return hot_refresh_ ? OnSchedulerStarted() : nullptr;
  }

  const QueueConfig* OnSchedulerStarted() {
    if (waiting_ != nullptr) hot_refresh_ = ServiceSettings::Of(waiting_->settings).hot_refresh;
    return std::exchange(waiting_, nullptr);
  }

 private:
  bool hot_refresh_ = true;
  const QueueConfig* waiting_ = nullptr;
};

}  // namespace ykchaos
