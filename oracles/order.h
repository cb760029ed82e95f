// The rules of order: which ask is served first, and which node it gets. They judge each placement that a cycle made
// with a sure view of the cluster.
#pragma once

#include <cstdint>
#include <span>

#include "oracles/backlog.h"
#include "oracles/checks.h"
#include "oracles/core_news.h"

namespace ykchaos {

// Two shares that differ by less than this are a tie. It is far above any error of rounding.
inline constexpr double kLeastClearLead = 0.001;

// A placement that a cycle chose freely, and the state just before it.
struct Choice {
  const Roster& roster() const { return replay.roster(); }

  const Event& event;
  const Replay& replay;
  const Backlog& backlog;
  const CoreNews& news;
};

// `waiting` is Backlog::WaitingAsks.
void CheckAskOrder(const Choice& choice, std::span<const PodId> waiting, Violations& found);
void CheckNodeOrder(const Choice& choice, Violations& found);

class OrderJudge {
 public:
  explicit OrderJudge(const Replay& replay) : replay_(replay), backlog_(replay), news_(replay) {}

  // To be called with each event, before the replay applies it.
  void Observe(const Event& event, Violations& found);

 private:
  // To judge a placement is to look at every waiting group or every node. So that a run's cost stays linear, each
  // placement earns a few looks, and is judged only if enough are left. The first credit covers a small run whole.
  class Allowance {
   public:
    bool Grants(std::size_t looks);

   private:
    std::size_t credit_ = 50'000;
  };

  void JudgePlacement(const Event& event, Violations& found);

  const Replay& replay_;
  Backlog backlog_;
  CoreNews news_;
  Allowance for_asks_;
  Allowance for_nodes_;
};

}  // namespace ykchaos
