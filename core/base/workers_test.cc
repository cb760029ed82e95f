#include "core/base/workers.h"

#include <unistd.h>

#include <stdexcept>

#include <gmock/gmock.h>

namespace ykchaos {
namespace {

std::string Gather(const std::function<std::string(std::size_t)>& produce) {
  std::string all;
  RunInWorkers({10, produce, [&](std::size_t, const std::string& result) { all += result; }}, 3);
  return all;
}

TEST(Workers, HandResultsBackInOrder) {
  EXPECT_EQ(Gather([](std::size_t piece) {
              if (piece == 0) usleep(20'000);
              return std::to_string(piece);
            }),
            "0123456789");
}

TEST(Workers, PassOnWhatAPieceThrowsAndNoticeADeath) {
  EXPECT_THAT([] { Gather([](std::size_t) -> std::string { throw std::logic_error("seed 7"); }); },
              testing::ThrowsMessage<std::runtime_error>("seed 7"));
  EXPECT_THAT([] { Gather([](std::size_t) -> std::string { _exit(1); }); },
              testing::ThrowsMessage<std::runtime_error>("a worker process died"));
}

}  // namespace
}  // namespace ykchaos
