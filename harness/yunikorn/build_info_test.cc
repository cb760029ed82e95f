#include "harness/yunikorn/build_info.h"

#include <gtest/gtest.h>

namespace ykchaos {
namespace {

constexpr const char* kModules =
    "path\tgithub.com/apache/yunikorn-k8shim/pkg/cmd/shim\n"
    "mod\tgithub.com/apache/yunikorn-k8shim\tv1.8.0+dirty\t\n"
    "dep\tgithub.com/apache/yunikorn-core\tv1.8.0-1\n=>\t../core\t(devel)\t\n"
    "dep\tgithub.com/apache/yunikorn-scheduler-interface\tv1.8.0-0\th1:abc=\n"
    "build\tvcs.revision=0123456789abcdef0123\n";

TEST(SchedulerVersion, IsWhatTheBuildStamped) {
  const char* log =
      "INFO\tshim\tBuild info: version=1.8.0 date=today goVersion=1.24 arch=amd64 coreSHA=cc siSHA=ii shimSHA=ss\n";
  EXPECT_EQ(ReadSchedulerVersion(log, kModules).Describe(), "1.8.0 (shim ss, core cc, scheduler interface ii)");
}

TEST(SchedulerVersion, OfAPlainBuildComesFromItsModules) {
  const char* log = "INFO\tshim\tBuild info: version= date= goVersion= arch= coreSHA= siSHA= shimSHA=\nversion=other";
  EXPECT_EQ(ReadSchedulerVersion(log, kModules),
            (SchedulerVersion{"1.8.0+dirty", "0123456789ab", "v1.8.0-1, replaced by ../core", "v1.8.0-0"}));
  EXPECT_EQ(ReadSchedulerVersion("", "").Describe(), "of an unknown release");
}

TEST(SchedulerVersion, IsBeforeAReleaseOnlyIfItSaysSo) {
  EXPECT_TRUE(IsBeforeRelease(9, {"1.8.0+dirty"}));
  EXPECT_TRUE(IsBeforeRelease(8, {.release = "latest", .core = "v1.6.3-0, replaced by ../core"}));
  EXPECT_FALSE(IsBeforeRelease(8, {"1.8.0"}));
  EXPECT_FALSE(IsBeforeRelease(9, {"1.10.0"}));
  EXPECT_FALSE(IsBeforeRelease(9, {.release = "1.8.1-0.20260803-e1de0032", .core = "v0.0.0-20260605-fae6e256"}));
}

TEST(GoModules, AreNotFoundInOtherFiles) {
  EXPECT_FALSE(ReadGoModules("/proc/self/exe"));
  EXPECT_FALSE(ReadGoModules(YKCHAOS_SOURCE_DIR "/README.md"));
  EXPECT_FALSE(ReadGoModules("no such file"));
}

}  // namespace
}  // namespace ykchaos
