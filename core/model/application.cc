#include "core/model/application.h"

namespace ykchaos {

Resources Gang::Total() const {
  Resources total;
  for (const TaskGroup& group : groups) {
    for (int i = 0; i < group.min_member; ++i) total += group.size;
  }
  return total;
}

void ApplyGangParameters(std::string_view parameters, Gang& gang) {
  for (const std::string_view parameter : Split(parameters, ' ')) {
    const std::vector<std::string_view> pair = Split(parameter, '=');
    const int seconds = ParseNumber<int>(pair.back()).value_or(0);
    if (pair[0] == "placeholderTimeoutInSeconds" && seconds > 0) gang.timeout = std::min<Duration>(1s * seconds, 720h);
    if (pair[0] == "gangSchedulingStyle") gang.style = kGangStyles.Find(pair.back()).value_or(GangStyle::kSoft);
  }
}

}  // namespace ykchaos
