#include "harness/real/isolation.h"

#include <net/if.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include <gmock/gmock.h>

#include "core/base/text_file.h"
#include "harness/real/child_process.h"

namespace ykchaos {
namespace {

class Isolation : public testing::Test {
 protected:
  // A chroot, a container or Ubuntu's defaults may refuse the namespaces.
  void SetUp() override {
    try {
      RunIsolated([] { return std::string(); });
    } catch (const std::runtime_error& error) {
      if (std::string(error.what()).starts_with("cannot isolate the run")) GTEST_SKIP() << error.what();
      throw;
    }
  }
};

TEST_F(Isolation, IsPidOneWithOnlyLoopbackAndAScratchFolderOfItsOwn) {
  const std::string seen = RunIsolated([] {
    WriteTextFile(kScratchFolder / "ykchaos-isolation-test", "");
    std::string text = std::to_string(getpid());
    for (const struct if_nameindex* link = if_nameindex(); link->if_index != 0; ++link)
      text += std::string(" ") + link->if_name;
    return text;
  });
  EXPECT_THAT(seen, testing::StartsWith("1 lo"));
  EXPECT_THAT(seen, testing::Not(testing::HasSubstr(" e")));
  EXPECT_FALSE(std::filesystem::exists(kScratchFolder / "ykchaos-isolation-test"));
}

TEST_F(Isolation, GivesAProgramNothingOfTheUsersEnvironment) {
  const std::string environment = RunIsolated([] {
    setenv("KUBERNETES_SERVICE_HOST", "127.0.0.1", 1);
    ChildProcess env({"/usr/bin/env"}, {"GIVEN=1"}, kScratchFolder / "log");
    while (!env.Ending()) usleep(1000);
    return env.Log();
  });
  EXPECT_EQ(environment, "GIVEN=1\nPATH=/usr/local/bin:/usr/bin:/bin\nHOME=/dev/shm\nTMPDIR=/dev/shm\n");
}

TEST_F(Isolation, PassesOnWhatTheBodyThrows) {
  EXPECT_THAT([] { RunIsolated([]() -> std::string { throw std::runtime_error("no etcd"); }); },
              testing::ThrowsMessage<std::runtime_error>("no etcd"));
}

// Every process of the run inherits the pipe, which therefore closes only once all of them have gone.
TEST_F(Isolation, LeavesNoProcessAfterKillNine) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  const pid_t runner = fork();
  if (runner == 0) {
    RunIsolated([&]() -> std::string {
      if (fork() == 0 && write(ends[1], "x", 1) != 1) _exit(1);
      while (true) pause();
    });
  }
  close(ends[1]);
  char letter = 0;
  ASSERT_EQ(read(ends[0], &letter, 1), 1);
  kill(runner, SIGKILL);
  waitpid(runner, nullptr, 0);
  pollfd hangup = {ends[0], POLLIN, 0};
  ASSERT_EQ(poll(&hangup, 1, 60'000), 1);
  EXPECT_EQ(read(ends[0], &letter, 1), 0);
}

}  // namespace
}  // namespace ykchaos
