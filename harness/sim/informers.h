// The shim's watches: one ordered stream for each kind of object, which can lag, stand still, or drop and list afresh.
// Go: k8shim/pkg/cache/context.go, k8shim/pkg/client/apifactory.go
#pragma once

#include <cstdint>
#include <vector>

#include "harness/sim/api_server.h"
#include "harness/sim/shim.h"
#include "harness/stage/run.h"

namespace ykchaos {

class Informers : public Watcher {
 public:
  Informers(Run& run, const ApiServer& server, Shim& shim, Draws draws);

  // Gives the shim every node, and then every live pod, oldest first.
  void ListAll();

  void Changed(PodId pod) override { Offer(pods_, pod); }
  void Changed(NodeId node) override { Offer(nodes_, node); }
  void ConfigChanged() override;

  // While the watches stand still, their events are held back. They are delivered in order afterwards.
  void SetStandingStill(bool still);
  bool IsBusy() const;

 private:
  template <typename Key>
  struct Stream {
    FailPoint point;
    Channel channel;
    bool dropped = false;
    // The objects that changed while it was dropped.
    std::vector<Key> missed;
    std::uint32_t drops = 0;
    Time dropped_at = kLongAgo;
    Duration pause{};
  };

  template <typename Key>
  void Offer(Stream<Key>& stream, Key key);
  template <typename Key>
  void Drop(Stream<Key>& stream, Duration delay);
  template <typename Key>
  void Relist(Stream<Key>& stream);
  void Transmit(Channel& channel, Duration latency, const Action& delivery);

  Duration Latency(PodId pod) { return run_.DrawFor("watch.pod", pod).Skewed(500us, 20ms); }
  Duration Latency(NodeId node);
  Action Delivery(PodId pod);
  Action Delivery(NodeId node);
  bool IsHiddenByNamesake(PodId pod) const { return server_.Namesake(pod) != pod; }
  static bool IsHiddenByNamesake(NodeId /*node*/) { return false; }
  void AddUnchanged(std::vector<PodId>& pods) const;
  static void AddUnchanged(std::vector<NodeId>& /*nodes*/) {}
  PodObject ObjectOf(PodId pod) const;
  void DeliverPod(const PodObject& object);

  Run& run_;
  const ApiServer& server_;
  Shim& shim_;
  Draws draws_;
  Stream<PodId> pods_;
  Stream<NodeId> nodes_;
  Channel configs_;
  Time last_drop_ = kLongAgo;
  bool still_ = false;
  std::vector<std::pair<Channel*, Action>> held_;
  IdVector<PodId, char> delivered_;
  IdVector<NodeId, std::uint32_t> node_events_;
};

}  // namespace ykchaos
