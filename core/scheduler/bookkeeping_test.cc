// The core's books under random operations, against a model that keeps only a list of asks and sums it afresh.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/scheduler/queue_tree.h"
#include "core/scheduler/test_bench.h"

namespace ykchaos {
namespace {

constexpr int kNodeCount = 3;
constexpr int kNodeCpus = 4;

PartitionConfig NestedTree() {
  QueueSpec parent = Leaf("p", 6, 9);
  parent.children = {Leaf("a", 4), Leaf("b", 0, 6, {{"application.sort.policy", "fair"}})};
  return Tree({parent, Leaf("c", 3)});
}

class NaiveBooks {
 public:
  explicit NaiveBooks(FixSet fixes) : bench_(NestedTree(), fixes) {}

  void DoSomething() {
    const int choice = *rc::gen::resize(100, rc::gen::inRange(0, 10));
    const NodeId node(*rc::gen::resize(100, rc::gen::inRange(0, kNodeCount)));
    if (choice < 4) {
      const std::string queue = *rc::gen::element<std::string>("root.p.a", "root.p.b", "root.c");
      const int cpus = *rc::gen::element(1, 1, 2, 3);
      asks_[bench_.Submit(queue, cpus, *rc::gen::element(0, 5))] = {queue, cpus};
    } else if (choice < 6 && !asks_.empty()) {
      const AskId id =
          std::next(asks_.begin(), *rc::gen::resize(100, rc::gen::inRange<int>(0, static_cast<int>(asks_.size()))))
              ->first;
      bench_.core.Release(id, bench_.victims.contains(id) ? ReleaseType::kPreempted : ReleaseType::kStoppedByRm);
      asks_.erase(id);
    } else if (choice == 6) {
      bench_.core.RemoveNode(node);
    } else {
      bench_.AddNode(node, kNodeCpus);
    }
    bench_.Settle(*rc::gen::element<Duration>(0s, 3s, 20s));
    Listen();
  }

  void Check() const {
    const Core& core = bench_.core.state();
    for (const std::string path : {"root", "root.p", "root.p.a", "root.p.b", "root.c"}) {
      const Queue& queue = *FindQueue(core, path);
      const auto sum = [&](bool placed, bool only_victims) {
        return Sum([&](AskId id, const Entry& ask) {
          return ask.queue.starts_with(path) && static_cast<bool>(ask.node) == placed &&
                 (!only_victims || bench_.victims.contains(id));
        });
      };
      RC_ASSERT(queue.allocated.SameAmounts(sum(true, false)));
      RC_ASSERT(queue.pending.SameAmounts(sum(false, false)));
      RC_ASSERT(queue.preempting.SameAmounts(sum(true, true)));
      RC_ASSERT(queue.allocated.FitsOpen(queue.max));
    }
    for (const NodeId id : core.nodes.ids()) {
      const Node& node = core.nodes[id];
      RC_ASSERT(node.allocated.SameAmounts(Sum([&](AskId, const Entry& ask) { return ask.node == id; })));
      RC_ASSERT(node.allocated[kVcore] <= kNodeCpus * std::int64_t{1000});
      RC_ASSERT(!node.present || node.available.SameAmounts(node.capacity - node.allocated));
      RC_ASSERT(node.reservations.size() <= 1U);
      RC_ASSERT(core.open_nodes.contains({node.score, id}) == (node.present && node.reservations.empty()));
    }
  }

 private:
  struct Entry {
    std::string queue;
    int cpus = 0;
    NodeId node;
  };

  // The model learns only what a shim would.
  void Listen() {
    for (const auto& [id, node] : std::exchange(bench_.placed, {})) {
      RC_ASSERT(!asks_.at(id).node);
      asks_.at(id).node = node;
    }
    for (const AskId id : std::exchange(bench_.stopped, {})) asks_.erase(id);
  }

  template <typename Counts>
  Resources Sum(const Counts& counts) const {
    std::int64_t cpus = 0;
    std::int64_t pods = 0;
    for (const auto& [id, ask] : asks_) {
      if (!counts(id, ask)) continue;
      cpus += ask.cpus;
      ++pods;
    }
    return {{kVcore, cpus * 1000}, {kPods, pods}};
  }

  TestBench bench_;
  std::map<AskId, Entry> asks_;
};

RC_GTEST_PROP(Books, AgreeWithANaiveModel, (bool fixed)) {
  NaiveBooks books(fixed ? FixesOf(Profile::kFixed) : FixSet());
  for (int step = 0; step < 60; ++step) {
    books.DoSomething();
    books.Check();
  }
}

}  // namespace
}  // namespace ykchaos
