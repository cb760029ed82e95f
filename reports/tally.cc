#include "reports/tally.h"

#include <algorithm>

namespace ykchaos {

void Tally::Add(RunResult result) {
  ++runs_;
  figures_.Add(result.figures);
  if (IsAsExpected(result.verdict) || result.verdict == Verdict::kUnexpectedPass) {
    if (!never_shown_) never_shown_ = result.not_shown;
    std::erase_if(*never_shown_,
                  [&](const ExpectedRule& rule) { return std::ranges::count(result.not_shown, rule) == 0; });
  }
  const auto index = static_cast<std::size_t>(result.verdict);
  if (counts_[index]++ == 0) firsts_[index] = std::move(result);
}

Verdict Tally::verdict() const {
  if (Count(Verdict::kFail) > 0) return Verdict::kFail;
  if (Count(Verdict::kInconclusive) > 0) return Verdict::kInconclusive;
  if (!never_shown_) return Verdict::kVacuous;
  if (!never_shown_->empty()) return Verdict::kUnexpectedPass;
  return Count(Verdict::kRedByDesign) + Count(Verdict::kUnexpectedPass) > 0 ? Verdict::kRedByDesign : Verdict::kPass;
}

const RunResult& Tally::Example() const {
  // A scenario can be red by design although no single run is, if each run shows only some of the expected rules.
  return firsts_[static_cast<std::size_t>(Count(verdict()) > 0 ? verdict() : Verdict::kUnexpectedPass)];
}

}  // namespace ykchaos
