#include "core/model/pod_relations.h"

#include <algorithm>

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/base/errors.h"

namespace ykchaos {

HostPort HostPort::Parse(std::string_view text) {
  static const RE2 kPort(R"((?:([0-9a-fA-F.:]+):)?(\d{1,5})(?:/(\w+))?)");
  constexpr int kHighest = 65535;
  HostPort port;
  std::string protocol;
  if (!RE2::FullMatch(std::string(text), kPort, &port.address, &port.number, &protocol) || port.number < 1 ||
      port.number > kHighest) {
    throw BadValue(fmt::format("'{:.60}' is no host port: write [ADDRESS:]PORT[/PROTOCOL], with a port from 1 to {}",
                               text, kHighest));
  }
  if (!protocol.empty()) port.protocol = kPortProtocols.Parse(protocol);
  if (port.address == "0.0.0.0") port.address.clear();
  return port;
}

std::string HostPort::Text() const {
  std::string text = (address.empty() ? "" : address + ":") + std::to_string(number);
  return protocol == PortProtocol::kTcp ? text : fmt::format("{}/{}", text, kPortProtocols[protocol]);
}

bool Clash(const HostPorts& one, const HostPorts& other) {
  return std::ranges::any_of(one, [&](const HostPort& port) {
    return std::ranges::any_of(other, [&](const HostPort& taken) {
      return port.number == taken.number && port.protocol == taken.protocol &&
             (port.address.empty() || taken.address.empty() || port.address == taken.address);
    });
  });
}

bool PodRelations::SelectsUnlabelledPods() const {
  const auto selects = [](const auto& term) { return term.selector.Matches({}); };
  return std::ranges::any_of(affinity, selects) || std::ranges::any_of(anti_affinity, selects) ||
         std::ranges::any_of(spread, selects);
}

}  // namespace ykchaos
