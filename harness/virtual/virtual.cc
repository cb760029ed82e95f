#include "harness/virtual/virtual.h"

#include <sys/resource.h>

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "harness/coverage/go_cover_files.h"
#include "harness/real/isolation.h"
#include "harness/real/kube_cluster.h"
#include "harness/real/published.h"
#include "harness/stage/stage.h"
#include "harness/virtual/virtual_scheduler.h"

namespace ykchaos {
namespace {

// A cause is recorded as delivered once the scheduler is idle again. This covers only the turn in which it acts on it.
constexpr Duration kVirtualUnseenLag = 500us;

class VirtualCluster : public KubeCluster {
 public:
  VirtualCluster(SchedulerLink& link, Clock& clock, const Pace& pace, KubeApiServer& api, VirtualScheduler& scheduler)
      : KubeCluster(link, clock), link_(link), pace_(pace), api_(api), scheduler_(scheduler) {}

  void SetOutage(bool cut_off) override { link_.SetOutage(cut_off); }
  void StopScheduler() override { scheduler_.Stop(); }
  void StartScheduler() override { scheduler_.Start(); }
  Duration CallTime(Draw draw) const override { return pace_.CallTime(draw); }
  bool IsBusy() const override { return !scheduler_.monitor.IsReady() || link_.IsBusy(); }

 private:
  HttpReply CallApiServer(const HttpRequest& request) override { return api_.Handle(request); }

  SchedulerLink& link_;
  const Pace& pace_;
  KubeApiServer& api_;
  VirtualScheduler& scheduler_;
};

// One run, inside its namespaces.
class VirtualRun {
 public:
  VirtualRun(const Scenario& scenario, std::uint64_t seed, const BinaryOptions& options)
      : options_(options), run_(scenario, seed) {
    run_.history.unseen_lag = kVirtualUnseenLag;
    api_.on_pod_change = [this](const nlohmann::json& pod, bool is_gone) { link_.pods.Observe(pod, is_gone); };
  }

  BinaryRecording Play() {
    cluster_.Prepare();
    stage_.SetUpCluster();
    scheduler_.Start();
    while (!scheduler_.monitor.IsReady() && api_.unknown_call().empty()) Step();
    clock_.SetZero(pace_.Lead());
    stage_.Start();

    std::optional<SchedulerBooks> books;
    while (true) {
      while (!stage_.ending() && run_.now() <= options_.time_limit && api_.unknown_call().empty()) Step();
      if (!options_.has_rest_api || stage_.ending() == Ending::kBreakdown) break;
      books = ReadFinalBooks();
      if (books || stage_.ending() != Ending::kAtRest) break;
      stage_.Resume();
    }
    Published published = options_.reads_published && stage_.ending() == Ending::kAtRest ? AskForAll() : Published();
    scheduler_.LetCoverageBeWritten();
    BinaryRecording result = scheduler_.monitor.Finish([&] { return stage_.Wrap(std::move(books)); });
    if (!api_.unknown_call().empty()) {
      result.recording.doubt =
          "the simulated API server does not know this call, so try --target live: " + api_.unknown_call();
    }
    result.recording.published = std::move(published);
    result.state_dump = std::move(state_dump_);
    if (options_.keeps_files) result.pod_list = api_.Handle({.target = "/api/v1/pods"}).body;
    return result;
  }

 private:
  // Jumps to the next moment at which anyone has something to do.
  void Step() {
    const UnixTime next = std::min(scheduler_.NextTime(), clock_.UnixTimeAt(run_.loop.NextTime()));
    YKCHAOS_CHECK(next < UnixTime::max());
    clock_.AdvanceTo(next);
    run_.loop.AdvanceTo(clock_.Now());
    while (clock_.HasZero() && !stage_.ending() && run_.loop.NextTime() <= run_.now()) run_.loop.RunNext();
    if (!stage_.ending()) scheduler_.Advance();
  }

  Published AskForAll() {
    return ReadPublished(
        state_dump_, [&](const std::string& path) { return scheduler_.Get(path); },
        [&](const std::string& path) { return api_.Handle({.target = path}); });
  }

  // None if the run turns out not to be at rest after all.
  std::optional<SchedulerBooks> ReadFinalBooks() {
    const std::size_t events = run_.history.events.size();
    scheduler_.CatchUp();
    state_dump_ = scheduler_.FetchStateDump();
    const bool has_moved = run_.history.events.size() > events && stage_.ending() == Ending::kAtRest;
    if (state_dump_.empty() || has_moved) return std::nullopt;
    SchedulerBooks books = scheduler_.monitor.ReadBooks(state_dump_);
    books.usage = scheduler_.FetchUsage();
    return books;
  }

  const BinaryOptions& options_;
  Run run_;
  Pace pace_{run_.draws};
  VirtualClock clock_{pace_.StartOfRun()};
  KubeApiServer api_{clock_, run_.draws.At("api.uid")};
  SchedulerLink link_{run_};
  VirtualNetwork network_{link_, clock_, pace_, api_};
  VirtualScheduler scheduler_{link_, clock_, pace_, network_, options_};
  VirtualCluster cluster_{link_, clock_, pace_, api_, scheduler_};
  Stage stage_{run_, cluster_};
  std::string state_dump_;
};

// The scheduler opens a connection for each bind of a burst.
void AllowManyOpenFiles() {
  rlimit limit = {};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

// Has the binary write its counters to a folder of ours, and passes them on to a folder that the user has named.
BinaryRecording PlayWithCoverage(const Scenario& scenario, std::uint64_t seed, BinaryOptions options) {
  namespace fs = std::filesystem;
  constexpr std::string_view kVariable = "GOCOVERDIR=";
  const fs::path folder = kScratchFolder / "coverage";
  fs::create_directory(folder);
  // Go takes the first of two equal names.
  options.environment.insert(options.environment.begin(), std::string(kVariable) + folder.string());
  BinaryRecording result = VirtualRun(scenario, seed, options).Play();
  result.cover_meta = FindCoverMeta(folder);
  result.recording.blocks = ReadCoverCounters(result.cover_meta, folder);
  for (const std::string& variable : std::span(options.environment).subspan(1)) {
    if (variable.starts_with(kVariable))
      fs::copy(folder, variable.substr(kVariable.size()),
               fs::copy_options::skip_existing | fs::copy_options::recursive);
  }
  return result;
}

}  // namespace

void PrepareVirtualRuns() {
  RunIsolated([] {
    RequireTakeoverWorks();
    return std::string();
  });
}

BinaryRecording PlayVirtual(const Scenario& scenario, std::uint64_t seed, const BinaryOptions& options) {
  return PlayIsolated(scenario, options, [&] {
    AllowManyOpenFiles();
    if (options.measures_coverage) return PlayWithCoverage(scenario, seed, options);
    return VirtualRun(scenario, seed, options).Play();
  });
}

}  // namespace ykchaos
