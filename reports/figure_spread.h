// The queues' figures over several seeds.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "oracles/queue_figures.h"
#include "reports/table.h"

namespace ykchaos {

class FigureSpread {
 public:
  // More seeds than this tell nothing new, and would only cost time.
  static constexpr std::size_t kMostRuns = 200;

  struct Range {
    double least = 0;
    double median = 0;
    double most = 0;
  };

  void Add(const FiguresByQueue& figures);

  std::size_t runs() const { return runs_; }
  // A queue that a run lacks counts as all zeros there.
  Range Of(const std::string& queue, Figure figure) const;
  // The lowest queues in which anything happened, the longest waits first.
  std::vector<std::string> BusyLeaves() const;
  // An object: `seeds`, and under `queues` the `min`, `median` and `max` of each figure.
  std::string Json() const;

 private:
  std::size_t runs_ = 0;
  std::map<std::string, std::vector<QueueFigures>> queues_;
};

struct LabelledSpread {
  std::string label;
  const FigureSpread* spread;
};

// A row for each busy leaf and each spread, for at most `most_queues` of the leaves. One spread needs no label.
TextTable TableOf(const std::vector<LabelledSpread>& spreads, std::size_t most_queues);

// "3" or "2m10s".
std::string FormatFigure(Figure figure, double value);

}  // namespace ykchaos
