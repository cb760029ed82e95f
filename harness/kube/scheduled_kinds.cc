#include "harness/kube/scheduled_kinds.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "harness/kube/builtin_kinds.h"
#include "harness/kube/cron_schedule.h"
#include "harness/kube/spark_application.h"

namespace ykchaos {
namespace {

enum class Concurrency : std::uint8_t { kAllow, kForbid, kReplace };
constexpr auto kConcurrencies = NameEnum<Concurrency>("concurrencyPolicy", "Allow", "Forbid", "Replace");

// There is always one, so that a manifest can be tried without working out when it is due.
std::vector<Time> FiringsOf(const Workload& owner, ManifestContext& context) {
  const YamlValue written = owner.spec.Get("schedule");
  const CronSchedule schedule = written.Parsed(CronSchedule::Parse);
  if (owner.spec.Find("timeZone") || written.Text().find("TZ=") != std::string::npos)
    context.Warn(written, fmt::format("the time zone of {} is taken to be the run's own", owner.name));
  const Time end = context.schedules_end.value_or(context.end);
  std::vector<Time> firings;
  std::optional<Time> next = schedule.After(context.applied_at);
  for (; next && *next <= end; next = schedule.After(*next)) {
    if (++context.firings > kMaxRepeats)
      written.Fail(fmt::format("a scenario's schedules fire at most {} times", kMaxRepeats));
    firings.push_back(*next);
  }
  if (!firings.empty()) return firings;
  context.Warn(written, next ? fmt::format("{} is played once, at {}. For more, give its apply an `until`", owner.name,
                                           FormatDuration(*next))
                             : fmt::format("{} is not due in the first 30 days of a year, so it is played once, when "
                                           "it is applied",
                                           owner.name));
  return {next.value_or(context.applied_at)};
}

// `start_within` is how long a firing may wait for the one before it.
std::vector<WorkloadPart> AtEachFiring(const Workload& owner, const YamlValue& spec,
                                       std::optional<Duration> start_within,
                                       std::vector<WorkloadPart> (*read)(const Workload&, ManifestContext&),
                                       ManifestContext& context) {
  const std::optional<YamlValue> policy = owner.spec.Find("concurrencyPolicy");
  const Concurrency concurrency =
      policy ? policy->Parsed([](const std::string& text) { return kConcurrencies.Parse(text); }) : Concurrency::kAllow;
  std::vector<WorkloadPart> all;
  if (owner.spec.FlagOr("suspend", false)) return all;
  std::optional<std::size_t> notices_of_first;
  int number = 0;
  for (const Time at : FiringsOf(owner, context)) {
    std::vector<WorkloadPart> parts =
        read({owner.kind, fmt::format("{}-{}", owner.name, ++number), owner.metadata, spec}, context);
    // Each firing would repeat the warnings of the first.
    context.notices.resize(notices_of_first.value_or(context.notices.size()));
    notices_of_first = context.notices.size();
    if (!parts.empty() && concurrency != Concurrency::kAllow) {
      Submit& leader = parts[0].submit;
      leader.series = owner.name;
      leader.replaces = concurrency == Concurrency::kReplace;
      if (!leader.replaces) leader.start_within = start_within;
    }
    for (WorkloadPart& part : parts) all.push_back({std::move(part.submit), at});
  }
  return all;
}

}  // namespace

std::vector<WorkloadPart> ReadCronJob(const Workload& cron_job, ManifestContext& context) {
  std::optional<Duration> start_within;
  if (const auto deadline = cron_job.spec.Find("startingDeadlineSeconds"))
    start_within =
        1s * std::min<std::int64_t>(deadline->Integer(0, std::numeric_limits<std::int64_t>::max()), 720h / 1s);
  return AtEachFiring(cron_job, cron_job.spec.Get("jobTemplate").Get("spec"), start_within, ReadJob, context);
}

// Unlike a CronJob, the Spark operator does not make up for a firing that it had to pass over.
std::vector<WorkloadPart> ReadScheduledSparkApplication(const Workload& scheduled, ManifestContext& context) {
  return AtEachFiring(scheduled, scheduled.spec.Get("template"), 0s, ReadSparkApplication, context);
}

}  // namespace ykchaos
