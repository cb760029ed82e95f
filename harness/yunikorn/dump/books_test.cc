// Against dumps that were recorded on YuniKorn 1.9.0 and 1.6.3.
#include "harness/yunikorn/dump/books.h"

#include <map>
#include <memory>
#include <string>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/base/text_file.h"

namespace ykchaos {
namespace {

using testing::ElementsAre;

class RecordedBooks : public testing::Test {
 protected:
  // Makes a roster of the pods in the dump's cache.
  void Load(const std::string& path) {
    dump_ = nlohmann::json::parse(ReadTextFile(YKCHAOS_SOURCE_DIR + path));
    for (const nlohmann::json& pod : dump_["rmDiagnostics"]["cache"]["pods"]) {
      const std::string name = pod["name"];
      const PodSpec spec = {.name = name, .app = name.substr(0, name.rfind('-'))};
      pods_[name] = pods_[pod["uid"]] = roster_.MintPod(roster_.GroupFor(spec));
    }
  }

  DumpedBooks Read() {
    return ReadStateDump(dump_.dump(), roster_, [&](const std::string& uid) { return pods_[uid]; });
  }

  static constexpr NodeId kNode{0};

  nlohmann::json dump_;
  Roster roster_{{}, {{"node-0", std::make_shared<const NodeSpec>()}}};
  std::map<std::string, PodId> pods_;
};

TEST_F(RecordedBooks, ShowAWedgedScheduler) {
  Load("/examples/operator/dump.json");
  const DumpedBooks books = Read();
  EXPECT_TRUE(books.lists_foreign_pods);
  EXPECT_EQ(books.core_pods[pods_["backfill-1"]], (CorePod{.allocated_on = kNode, .marked = true}));
  EXPECT_EQ(books.core_pods[pods_["report-0"]], (CorePod{.pending = true, .triggered = true}));
  EXPECT_EQ(books.shim_pods[pods_["backfill-1"]].assigned_node, kNode);
  EXPECT_EQ(books.shim_pods[pods_["report-0"]], ShimPod{.cached = true});
  EXPECT_THAT(books.core_nodes[kNode].reservations, ElementsAre(pods_["report-0"]));
  EXPECT_EQ(books.core_nodes[kNode].capacity[kVcore], 2000);
  EXPECT_EQ(books.queues.at(1).path, "root.batch");
  EXPECT_EQ(books.queues.at(1).preempting, (Resources{{kVcore, 1000}, {kPods, 1}}));
}

TEST_F(RecordedBooks, OfAnOlderReleaseCountAnApplicationThatIsStarting) {
  Load("/harness/operator/audit/testdata/1.6-healthy-dump.json");
  for (nlohmann::json& app : dump_["applications"]) app["applicationState"] = "Starting";
  const DumpedBooks books = Read();
  EXPECT_FALSE(books.lists_foreign_pods);
  EXPECT_EQ(books.apps.size(), 2U);
  EXPECT_EQ(books.core_pods[pods_["backfill-0"]].allocated_on, kNode);
}

TEST_F(RecordedBooks, AreReadAfterThePartitionHasGone) {
  Load("/examples/operator/dump.json");
  for (const char* section : {"queues", "nodes", "applications"}) dump_.erase(section);
  const DumpedBooks books = Read();
  EXPECT_TRUE(books.queues.empty());
  EXPECT_TRUE(books.shim_pods[pods_["report-0"]].cached);
}

}  // namespace
}  // namespace ykchaos
