#include "harness/operator/guarantees/worst_case.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <set>
#include <utility>

#include "harness/operator/check/preemption_rights.h"

namespace ykchaos {
namespace {

constexpr std::int64_t kMostPlainPods = 100;

void Append(Holdings& to, const Holdings& more) { to.insert(to.end(), more.begin(), more.end()); }

std::int64_t CommonDivisor(std::int64_t divisor, const Holdings& holdings) {
  for (const Holding& holding : holdings) divisor = std::gcd(divisor, holding.amount);
  return divisor;
}

class WorstCaseBuilder {
 public:
  WorstCaseBuilder(const QueueMap& map, const Claim& claim, FixSet fixes, const PromisedQueue* bystander)
      : map_(map),
        claim_(claim),
        asker_(*claim.leaf->queue),
        fixes_(fixes),
        bystander_(bystander),
        worst_{claim, std::max(map.cluster()[claim.type], claim.amount)},
        ledger_(map, claim.type, worst_.cluster) {}

  WorstCase Build() {
    // First try the claim on an empty cluster, where only its own maxima and limits can stop it.
    if (IsStoppedIn(ledger_) || IsCrowdedOut()) return std::move(worst_);
    TakeShielded();
    TakeGuarantees();
    ChoosePodSize();
    if (!worst_.is_plain) {
      const std::int64_t pods = std::min(claim_.amount / worst_.pod_size, kMostContestedPods);
      worst_.head_start = ledger_.Take(*claim_.leaf, claim_.amount - pods * worst_.pod_size);
    }
    Borrow();
    Ask(ledger_);
    return std::move(worst_);
  }

  bool IsPlainlyMet() const {
    for (const PromisedQueue& above : PathOf{*asker_.parent}) {
      if (above.max_applications > 0 || !above.limits.empty() || !map_.GivenBelow(above).FitsOpen(above.max))
        return false;
    }
    return TotalOf(Ledger(ledger_).Take(*claim_.leaf, claim_.amount)) == claim_.amount &&
           std::ranges::all_of(map_.leaves(), [&](const OpenLeaf& leaf) {
             return !MayBorrow(leaf) || !CanExceedItsGuarantee(leaf) || BarriersTo(*leaf.queue).empty();
           });
  }

 private:
  bool IsStoppedIn(Ledger ledger) {
    const Holdings taken = Ledger(ledger).Take(*claim_.leaf, claim_.amount);
    if (TotalOf(taken) == claim_.amount) return false;
    worst_.pod_size = PodSizeFor(claim_, CommonDivisor(claim_.amount, taken));
    worst_.is_plain = worst_.cluster / worst_.pod_size <= kMostPlainPods;
    if (!worst_.is_plain) worst_.head_start = ledger.Take(*claim_.leaf, claim_.amount);
    Ask(ledger);
    return true;
  }

  bool IsCrowdedOut() {
    const PromisedQueue* top = nullptr;
    for (const PromisedQueue& queue : PathOf{*claim_.owner->parent}) {
      // A limit on each user alone cannot be used up by others, unless the claimant has only named users.
      const bool has_limit = std::ranges::any_of(queue.limits, [&](const Limit& limit) {
        return limit.max_applications > 0 && !(limit.groups.empty() && claim_.leaf->entrances[0].is_open);
      });
      if (queue.max_applications > 0 || has_limit) top = &queue;
    }
    if (top == nullptr) return false;
    Ledger crowded = ledger_;
    for (const OpenLeaf* leaf : map_.LeavesUnder(*top)) {
      if (!claim_.owner->Holds(*leaf->queue)) Append(worst_.crowd, crowded.Crowd(*leaf));
    }
    if (IsStoppedIn(crowded)) return true;
    worst_.crowd.clear();
    return false;
  }

  bool MayBorrow(const OpenLeaf& leaf) const {
    return !claim_.owner->Holds(*leaf.queue) && (bystander_ == nullptr || !bystander_->Holds(*leaf.queue));
  }

  // A queue is a victim only while it is above its guarantee. One that does not name the type never is for that type.
  void AddGuaranteesWithoutTheType(const PromisedQueue& rival, std::vector<Setting>& barriers) const {
    const PromisedQueue* nearest = nullptr;
    for (const PromisedQueue* queue = &rival; !queue->Holds(asker_); queue = queue->parent) {
      if (queue->guaranteed.Has(claim_.type) || TinyType(queue->guaranteed)) return;
      if (nearest == nullptr && !queue->guaranteed.empty()) nearest = queue;
    }
    if (nearest == nullptr) return;
    for (const ResourceType type : nearest->guaranteed.types()) {
      if (map_.Meant(type) != claim_.type) continue;
      barriers.push_back(AmountSetting(map_, *nearest, Setting::Kind::kMisspeltType, type));
      return;
    }
    const std::string& name = map_.types().Name(claim_.type);
    barriers.push_back(QuotaSetting(*nearest, Setting::Kind::kTypeLeftOut, name,
                                    "guaranteed." + map_.types().Name(*nearest->guaranteed.types().begin()),
                                    "a guarantee with no " + name));
  }

  std::vector<Setting> BarriersTo(const PromisedQueue& rival) const {
    std::vector<Setting> barriers = BarriersBetween(map_.partition(), asker_, rival);
    if (!fixes_.Has(Fix::kIgnoreSharedOffset)) {
      for (Setting& setting : SharedOffsetBarriers(asker_, rival)) barriers.push_back(std::move(setting));
    }
    // Only a pod that fits what is left of the guarantee may preempt.
    if (const std::optional<ResourceType> tiny = TinyType(claim_.owner->guaranteed))
      barriers.push_back(AmountSetting(map_, *claim_.owner, Setting::Kind::kTinyGuarantee, *tiny));
    AddGuaranteesWithoutTheType(rival, barriers);
    return barriers;
  }

  // Whether the leaf could hold more than a guarantee gives it, if it had the cluster to itself.
  bool CanExceedItsGuarantee(const OpenLeaf& leaf) const {
    std::int64_t max = worst_.cluster;
    for (const PromisedQueue& queue : PathOf{*leaf.queue}) {
      if (queue.max.Has(claim_.type)) max = std::min(max, queue.max[claim_.type]);
    }
    for (const PromisedQueue* queue = leaf.queue; !queue->Holds(asker_); queue = queue->parent) {
      if (queue->guaranteed.Has(claim_.type) && queue->max.Has(claim_.type) &&
          queue->max[claim_.type] <= queue->guaranteed[claim_.type])
        return false;
    }
    return max > leaf.queue->guaranteed[claim_.type];
  }

  void TakeShielded() {
    for (const OpenLeaf& leaf : map_.leaves()) {
      if (!MayBorrow(leaf) || !CanExceedItsGuarantee(leaf)) continue;
      std::vector<Setting> barriers = BarriersTo(*leaf.queue);
      if (barriers.empty()) {
        borrowers_.push_back(&leaf);
        continue;
      }
      Append(worst_.shielded, ledger_.Take(leaf, worst_.cluster));
      barriers_.insert(std::make_move_iterator(barriers.begin()), std::make_move_iterator(barriers.end()));
    }
  }

  void TakeGuarantee(const PromisedQueue& queue) {
    if (queue.Holds(asker_) || TinyType(queue.guaranteed)) return;
    for (const OpenLeaf* leaf : map_.LeavesUnder(queue)) {
      const std::int64_t wanted = queue.guaranteed[claim_.type] - ledger_.Used(queue);
      if (wanted > 0) Append(worst_.guaranteed, ledger_.Take(*leaf, wanted));
    }
  }

  // Children come before their parent, which then takes only what they leave of its guarantee.
  void TakeGuarantees() {
    for (const OpenLeaf& leaf : map_.leaves()) TakeGuarantee(*leaf.queue);
    for (const PromisedQueue* queue : std::views::reverse(map_.configured())) {
      if (!queue->spec->IsLeaf()) TakeGuarantee(*queue);
    }
  }

  void ChoosePodSize() {
    const std::int64_t own = CommonDivisor(claim_.amount, Ledger(ledger_).Take(*claim_.leaf, claim_.amount));
    const std::int64_t all =
        CommonDivisor(CommonDivisor(std::gcd(own, worst_.cluster), worst_.shielded), worst_.guaranteed);
    worst_.pod_size = PodSizeFor(claim_, all);
    worst_.is_plain = all % worst_.pod_size == 0 && worst_.cluster / worst_.pod_size <= kMostPlainPods;
    if (!worst_.is_plain) worst_.pod_size = PodSizeFor(claim_, own);
  }

  // The leaves nearest to the asker in the tree borrow first, so that a parent's max is contested too.
  void Borrow() {
    for (const PromisedQueue& above : PathOf{asker_}) {
      for (const OpenLeaf*& leaf : borrowers_) {
        if (leaf == nullptr || !above.Holds(*leaf->queue)) continue;
        Append(worst_.borrowed, ledger_.Take(*std::exchange(leaf, nullptr), worst_.cluster, worst_.pod_size));
      }
    }
    ledger_.CountAsEvictable(worst_.borrowed);
  }

  void Ask(Ledger& ledger) {
    worst_.got = TotalOf(worst_.head_start);
    worst_.asked = ledger.Take(*claim_.leaf, claim_.amount - worst_.got);
    worst_.got += TotalOf(worst_.asked);
    if (!worst_.IsShort()) return;
    if (worst_.asked.empty()) worst_.asked.push_back({claim_.leaf, claim_.leaf->entrances.data()});
    worst_.asked.back().amount += claim_.amount - worst_.got;
    // A shared max is no harm in itself: with no barrier, those who fill it can be preempted.
    const std::optional<Setting> refusal = ledger.Refusal();
    if (refusal && (refusal->kind != Setting::Kind::kMax || worst_.shielded.empty())) barriers_ = {*refusal};
    worst_.blamed.assign(barriers_.begin(), barriers_.end());
  }

  const QueueMap& map_;
  const Claim& claim_;
  const PromisedQueue& asker_;
  FixSet fixes_;
  const PromisedQueue* bystander_;
  WorstCase worst_;
  Ledger ledger_;
  std::vector<const OpenLeaf*> borrowers_;
  std::set<Setting> barriers_;
};

bool IsCountedInBytes(ResourceType type, std::int64_t amount) {
  return type == kMemory || (type != kVcore && type != kPods && amount >= kMebibyte);
}

}  // namespace

WorstCase WorstCaseOf(const QueueMap& map, const Claim& claim, FixSet fixes, const PromisedQueue* bystander) {
  return WorstCaseBuilder(map, claim, fixes, bystander).Build();
}

bool IsPlainlyMet(const QueueMap& map, const Claim& claim, FixSet fixes) {
  return WorstCaseBuilder(map, claim, fixes, nullptr).IsPlainlyMet();
}

std::int64_t LargestPod(ResourceType type, std::int64_t cluster) {
  if (type == kVcore) return 16 * kCpu;
  if (IsCountedInBytes(type, cluster)) return 128 * kGibibyte;
  return type == kPods ? 1 : 2;
}

std::int64_t PodSizeFor(const Claim& claim, std::int64_t divided) {
  std::int64_t pods = 4;
  for (const PromisedQueue& queue : PathOf{*claim.leaf->queue}) {
    for (const Resources* limit : {&queue.max, &queue.guaranteed}) {
      if ((*limit)[kPods] > 0) pods = std::min(pods, (*limit)[kPods]);
    }
  }
  const bool in_bytes = IsCountedInBytes(claim.type, claim.amount);
  const std::int64_t least = in_bytes ? kLeastPodMemory : 1;
  const std::int64_t most = std::clamp(claim.amount / pods, least, LargestPod(claim.type, claim.amount));
  const std::vector<std::int64_t> grains =
      in_bytes ? std::vector<std::int64_t>{kGibibyte, 1'000'000'000, kMebibyte, 1'000'000}
               : std::vector<std::int64_t>{1000, 100, 10, 1};
  for (const std::int64_t grain : grains) {
    if (divided % grain != 0) continue;
    // A fraction of a CPU is no better than a whole one, if the claim has one.
    if (grain > most && grain <= claim.amount && grain <= LargestPod(claim.type, claim.amount)) return grain;
    for (std::int64_t size = most / grain * grain; size >= std::max(grain, least); size -= grain) {
      if (divided % size == 0) return size;
    }
  }
  return most;
}

}  // namespace ykchaos
