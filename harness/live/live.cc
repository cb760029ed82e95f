#include "harness/live/live.h"

#include <memory>
#include <optional>
#include <thread>
#include <utility>

#include <nlohmann/json.hpp>

#include "harness/live/control_plane.h"
#include "harness/live/fault_proxy.h"
#include "harness/live/isolation.h"
#include "harness/live/live_cluster.h"
#include "harness/recording/recording_file.h"
#include "harness/stage/stage.h"

namespace ykchaos {
namespace {

// One run, inside its namespaces.
class LiveRun {
 public:
  LiveRun(const Scenario& scenario, std::uint64_t seed, const LiveOptions& options)
      : options_(options),
        control_plane_(options.programs),
        shared_(scenario, seed),
        pods_(shared_.run),
        link_{shared_, control_plane_.api(), pods_},
        scheduler_(link_, options, StartFaultProxy(link_)),
        cluster_(link_, scheduler_),
        stage_(shared_.run, cluster_) {}

  void Start() {
    SharedRun::Lock lock = shared_.Enter();
    shared_.run.history.unseen_lag = kLiveUnseenLag;
    cluster_.Prepare();
    stage_.SetUpCluster();
    shared_.Spawn([this] { cluster_.WatchPods(); });
    scheduler_.Start();
    shared_.Spawn([this] { scheduler_.Monitor(); });
    shared_.RunUntil(lock, [&] { return scheduler_.IsReady(); });
    shared_.StartClock();
    stage_.Start();
  }

  // Keeps the lock for good, so that no other thread touches the history that it moves out.
  LiveRecording Finish() {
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
    scheduler_.ReportDataRaces();
    LiveRecording result = {stage_.Wrap(std::move(books)), scheduler_.Log(), std::move(state_dump_),
                            std::move(pod_list_)};
    PutInOrder(result.recording.history.events);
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
    std::this_thread::sleep_for(500ms);
    const std::string second = scheduler_.FetchStateDump();
    std::string pod_list = control_plane_.api().Get("/api/v1/pods").body;
    lock = shared_.Enter();
    if (first.empty() || second.empty()) return std::nullopt;
    state_dump_ = second;
    pod_list_ = std::move(pod_list);
    SchedulerBooks books = scheduler_.ReadBooks(second);
    const bool is_steady = shared_.run.history.events.size() == events && books == scheduler_.ReadBooks(first);
    return is_steady || stage_.ending() != Ending::kAtRest ? std::optional(std::move(books)) : std::nullopt;
  }

  const LiveOptions& options_;
  ControlPlane control_plane_;
  SharedRun shared_;
  PodMirror pods_;
  Link link_;
  SchedulerProcess scheduler_;
  LiveCluster cluster_;
  Stage stage_;
  std::string state_dump_;
  std::string pod_list_;
};

std::string PlayInsideNamespaces(const Scenario& scenario, std::uint64_t seed, const LiveOptions& options) {
  // Never destroyed: its threads run until the process exits, which it does on return.
  static std::unique_ptr<LiveRun> run;
  {
    const StartTurn turn;
    run = std::make_unique<LiveRun>(scenario, seed, options);
    run->Start();
  }
  const LiveRecording result = run->Finish();
  const nlohmann::json parts = {RecordingToJson(scenario, {seed, Target::kLive}, result.recording),
                                result.scheduler_log, result.state_dump, result.pod_list};
  return parts.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

LiveRecording PlayLive(const Scenario& scenario, std::uint64_t seed, const LiveOptions& options) {
  const nlohmann::json parts =
      nlohmann::json::parse(RunIsolated([&] { return PlayInsideNamespaces(scenario, seed, options); }));
  return {RecordingFromJson(parts[0], "the live run").recording, parts[1], parts[2], parts[3]};
}

}  // namespace ykchaos
