#include "harness/sim/simulate.h"

#include <memory>

#include "harness/sim/api_client.h"
#include "harness/sim/api_server.h"
#include "harness/sim/books_of.h"
#include "harness/sim/informers.h"
#include "harness/sim/shim.h"
#include "harness/stage/stage.h"

namespace ykchaos {
namespace {

// One life of the scheduler. A restart destroys it, with every message on its way.
struct Process {
  Process(Run& run, ApiServer& server, const bool& cut_off, const SimOptions& options, Draws draws)
      : api(run, server, cut_off),
        shim(run, api, options.fixes, draws, options.skip_idle_cycles),
        informers(run, server, shim, draws) {}

  ApiClient api;
  Shim shim;
  Informers informers;
};

// On the real binary the first tick that can see a pod comes just after one second, and now and then much later.
Time FirstTick(Draw draw) {
  return 1s + (draw.Chance(0.85) ? draw.Then(0).Skewed(0s, 400ms) : draw.Then(0).Between(0s, 1300ms));
}

class SimCluster : public Cluster {
 public:
  SimCluster(Run& run, const SimOptions& options) : run_(run), options_(options), server_(run) {}

  void CreatePod(PodId pod) override { server_.Create(pod); }
  void DeletePod(PodId pod) override { server_.Delete(pod); }
  void RemovePodAtOnce(PodId pod) override { server_.Remove(pod); }
  void TouchPod(PodId pod) override { server_.Update({.kind = EventKind::kPodUpdated, .pod = pod}); }
  void AddFinalizer(PodId pod) override { server_.Update({.kind = EventKind::kFinalizerAdded, .pod = pod}); }
  void ResizePod(PodId pod, Revision revision) override {
    server_.Update({.kind = EventKind::kPodResized, .pod = pod, .other = revision});
  }
  void StartPod(PodId pod) override { server_.Update({.kind = EventKind::kPodStarted, .pod = pod}); }
  void FinishPod(PodId pod) override { server_.Update({.kind = EventKind::kPodSucceeded, .pod = pod}); }
  void FailPod(PodId pod, FailReason reason) override {
    server_.Update({.kind = EventKind::kPodFailed, .detail = Detail(reason), .pod = pod});
  }
  void RefusePod(PodId pod, ResourceType /*lacking*/) override { FailPod(pod, FailReason::kOutOfRoom); }

  void CreateNode(NodeId node) override { server_.Change({.kind = EventKind::kNodeAdded, .node = node}); }
  void DeleteNode(NodeId node) override { server_.Change({.kind = EventKind::kNodeRemoved, .node = node}); }
  void EditNode(NodeId node, Revision revision) override {
    server_.Change({.kind = EventKind::kNodeEdited, .node = node, .other = revision});
  }
  void SetCordoned(NodeId node, bool cordoned) override {
    server_.Change({.kind = cordoned ? EventKind::kNodeCordoned : EventKind::kNodeUncordoned, .node = node});
  }
  void WriteConfig(std::uint32_t config) override { server_.WriteConfig(config); }

  void SetOutage(bool cut_off) override {
    cut_off_ = cut_off;
    run_.Record({.kind = cut_off ? EventKind::kOutageBegan : EventKind::kOutageEnded});
    if (process_ != nullptr) process_->informers.SetStandingStill(cut_off);
  }

  void StopScheduler() override {
    run_.Record({.kind = EventKind::kSchedulerStopped});
    run_.loop.DropSchedulerActions();
    server_.set_watcher(nullptr);
    process_.reset();
  }

  // A starting scheduler checks once a second whether its watches have synced.
  void StartScheduler() override {
    const Duration start_up = run_.draws.At("scheduler.start", ++lives_).Skewed(1100ms, 2300ms);
    run_.loop.After(start_up, [this] { BootWhenConnected(); }, Owner::kScheduler);
  }

  void Boot(Time first_tick) {
    run_.Record({.kind = EventKind::kSchedulerStarted});
    process_ = std::make_unique<Process>(run_, server_, cut_off_, options_, run_.draws.Fork(lives_));
    server_.set_watcher(&process_->informers);
    process_->informers.ListAll();
    process_->shim.StartTicking(first_tick);
  }

  Duration CallTime(Draw draw) const override { return draw.Skewed(3ms, 60ms); }
  bool IsBusy() const override {
    return process_ == nullptr || process_->api.IsBusy() || process_->shim.HasRetryPending() ||
           process_->informers.IsBusy();
  }

  std::optional<SchedulerBooks> Books() const {
    if (process_ == nullptr) return std::nullopt;
    return BooksOf(process_->shim, run_.roster());
  }

 private:
  void BootWhenConnected() {
    if (cut_off_) {
      run_.loop.After(1s, [this] { BootWhenConnected(); }, Owner::kScheduler);
    } else {
      Boot(run_.now() + 5ms);
    }
  }

  Run& run_;
  const SimOptions& options_;
  ApiServer server_;
  bool cut_off_ = false;
  std::uint64_t lives_ = 0;
  std::unique_ptr<Process> process_;
};

}  // namespace

Recording Simulate(const Scenario& scenario, const SimOptions& options) {
  Run run(scenario, options.seed);
  run.history.unseen_lag = kLongestWayToCore;
  SimCluster cluster(run, options);
  Stage stage(run, cluster);
  stage.SetUpCluster();
  cluster.Boot(FirstTick(run.draws.At("shim.tick.first")));
  stage.Start();
  while (!stage.ending()) run.loop.RunNext();
  return stage.Wrap(stage.ending() == Ending::kBreakdown ? std::nullopt : cluster.Books());
}

}  // namespace ykchaos
