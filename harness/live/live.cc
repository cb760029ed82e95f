#include "harness/live/live.h"

#include <memory>
#include <optional>
#include <utility>

#include "harness/live/control_plane.h"
#include "harness/live/fault_proxy.h"
#include "harness/live/live_cluster.h"
#include "harness/live/start_turn.h"
#include "harness/real/isolation.h"
#include "harness/stage/stage.h"

namespace ykchaos {
namespace {

// One run, inside its namespaces.
class LiveRun {
 public:
  LiveRun(const Scenario& scenario, std::uint64_t seed, const BinaryOptions& options,
          const ControlPlanePrograms& programs)
      : options_(options),
        control_plane_(programs),
        shared_(scenario, seed, control_plane_.api()),
        scheduler_(shared_, options, StartFaultProxy(shared_)),
        cluster_(shared_, scheduler_),
        stage_(shared_.run, cluster_) {}

  void Start() {
    SharedRun::Lock lock = shared_.Enter();
    shared_.run.history.unseen_lag = kLiveUnseenLag;
    cluster_.Prepare();
    stage_.SetUpCluster();
    shared_.Spawn([this] { cluster_.WatchPods(); });
    scheduler_.Start();
    shared_.Spawn([this] { scheduler_.KeepAsking(); });
    shared_.RunUntil(lock, [&] { return scheduler_.monitor.IsReady(); });
    // The shim has just had its first tick. Steps on whole seconds would race every later one, so time 0 is set back.
    shared_.clock.SetZero(200ms);
    stage_.Start();
  }

  // Keeps the lock for good, so that no other thread touches the history that it moves out.
  BinaryRecording Finish() {
    SharedRun::Lock lock = shared_.Enter();
    std::optional<SchedulerBooks> books;
    while (true) {
      shared_.RunUntil(lock, [&] {
        control_plane_.RequireAlive();
        return stage_.ending() || shared_.run.now() > options_.time_limit;
      });
      if (!options_.has_rest_api || stage_.ending() == Ending::kBreakdown) break;
      books = ReadSteadyBooks(lock);
      if (books || stage_.ending() != Ending::kAtRest) break;
      stage_.Resume();
    }
    BinaryRecording result = scheduler_.monitor.Finish([&] { return stage_.Wrap(std::move(books)); });
    result.state_dump = std::move(state_dump_);
    result.pod_list = std::move(pod_list_);
    result.recording.doubt = shared_.doubt();
    lock.release();
    return result;
  }

 private:
  // No reply is atomic, so the books count only if two reads agree and nothing happened between them.
  std::optional<SchedulerBooks> ReadSteadyBooks(SharedRun::Lock& lock) {
    const std::size_t events = shared_.run.history.events.size();
    lock.unlock();
    const std::string first = scheduler_.FetchStateDump();
    shared_.clock.Sleep(500ms);
    std::optional<std::vector<TrackedUsage>> usage = scheduler_.FetchUsage();
    const std::string second = scheduler_.FetchStateDump();
    std::string pod_list = control_plane_.api().Get("/api/v1/pods").body;
    lock = shared_.Enter();
    if (first.empty() || second.empty()) return std::nullopt;
    state_dump_ = second;
    pod_list_ = std::move(pod_list);
    SchedulerBooks books = scheduler_.monitor.ReadBooks(second);
    const bool is_steady = shared_.run.history.events.size() == events && books == scheduler_.monitor.ReadBooks(first);
    books.usage = std::move(usage);
    return is_steady || stage_.ending() != Ending::kAtRest ? std::optional(std::move(books)) : std::nullopt;
  }

  const BinaryOptions& options_;
  ControlPlane control_plane_;
  SharedRun shared_;
  SchedulerProcess scheduler_;
  LiveCluster cluster_;
  Stage stage_;
  std::string state_dump_;
  std::string pod_list_;
};

}  // namespace

void PrepareLiveRuns() {
  StartTurn::Prepare();
  RunIsolated([] { return std::string(); });
}

BinaryRecording PlayLive(const Scenario& scenario, std::uint64_t seed, const BinaryOptions& options,
                         const ControlPlanePrograms& programs) {
  return PlayIsolated(scenario, options, [&] {
    // Never destroyed: its threads run until the process exits, which it does on return.
    static std::unique_ptr<LiveRun> run;
    {
      const StartTurn turn;
      run = std::make_unique<LiveRun>(scenario, seed, options, programs);
      run->Start();
    }
    return run->Finish();
  });
}

}  // namespace ykchaos
