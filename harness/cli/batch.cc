#include "harness/cli/batch.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "core/base/signals.h"
#include "core/base/text.h"
#include "reports/json_report.h"

namespace ykchaos {

void Heartbeat::Say(const std::string& line) {
  if (std::chrono::steady_clock::now() - shown_ < pause_) return;
  shown_ = std::chrono::steady_clock::now();
  spdlog::info("{}", line);
}

void Progress::operator()() {
  done_ = std::min(done_ + step_, total_);
  if (done_ < total_) heartbeat_.Say(fmt::format("{} of {} runs done", done_, total_));
}

void PlayBatch(const Batch& batch, std::size_t jobs) {
  if (jobs == 1 || batch.runs <= batch.block) {
    Progress progress(batch.runs);
    for (std::size_t run = 0; run < batch.runs && !Interrupted(); ++run) {
      RunResult result = batch.play(run);
      progress();
      if (!Interrupted()) batch.consume(run, std::move(result));
    }
    return;
  }

  Work work = {.pieces = (batch.runs + batch.block - 1) / batch.block, .on_done = Progress(batch.runs, batch.block)};
  work.produce = [&](std::size_t piece) {
    std::string lines;
    const std::size_t end = std::min(batch.runs, (piece + 1) * batch.block);
    for (std::size_t run = piece * batch.block; run < end && !Interrupted(); ++run) {
      lines += RunToJson(batch.play(run)) + "\n";
    }
    return lines;
  };
  work.consume = [&](std::size_t piece, const std::string& lines) {
    std::size_t run = piece * batch.block;
    for (const std::string_view line : Split(lines, '\n')) {
      if (!line.empty()) batch.consume(run++, RunFromJson(std::string(line)));
    }
  };
  RunInWorkers(work, jobs);
}

}  // namespace ykchaos
