#include "core/model/neighbourhood.h"

#include <string>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include "core/base/errors.h"

namespace ykchaos {
namespace {

PodTerm TermFor(const char* selector, const char* key = "zone") { return {LabelSelector::Parse(selector), key}; }
PodSpec Labelled(const char* app) { return {.relations = {{{"app", app}}}}; }

// The nodes a1 and a2 are in the zone a, b1 is in b, and x is in none. Returns those that `pod` may go to.
std::string NodesOpenTo(const PodSpec& pod, const std::vector<std::pair<PodSpec, std::string>>& residents,
                        bool are_terminating = false) {
  const std::map<std::string, NodeSpec> nodes = {{"a1", {.labels = {{"zone", "a"}}}},
                                                 {"a2", {.labels = {{"zone", "a"}}}},
                                                 {"b1", {.labels = {{"zone", "b"}}, .taints = {{"old"}}}},
                                                 {"x", {}}};
  Neighbourhood around(pod);
  for (const auto& [name, spec] : nodes) around.AddNode({name, spec});
  for (const auto& [other, node] : residents) around.AddPod(other, {node, nodes.at(node)}, are_terminating);
  std::string open;
  for (const auto& [name, spec] : nodes) {
    if (!around.BarrierOn({name, spec})) open += name + " ";
  }
  return open;
}

TEST(LabelSelector, ReadsAndWritesKubectlsNotation) {
  const std::string text = "zone in (a,b),disk=ssd,tier!=web,os notin (x,y),gpu,!spot,cores>4,age<9";
  const LabelSelector selector = LabelSelector::Parse(text);
  EXPECT_EQ(selector.Text(), text);
  EXPECT_EQ(LabelSelector::Parse(" zone in ( a , b ) , disk == ssd ").Text(), "zone in (a,b),disk=ssd");
  const Labels matching = {{"zone", "a"}, {"disk", "ssd"}, {"gpu", ""}, {"cores", "8"}, {"age", "1"}};
  EXPECT_TRUE(selector.Matches(matching));
  for (const auto& [key, value] :
       Labels{{"zone", "c"}, {"tier", "web"}, {"os", "y"}, {"spot", ""}, {"cores", "4"}, {"age", "old"}}) {
    Labels labels = matching;
    labels[key] = value;
    EXPECT_FALSE(selector.Matches(labels)) << key;
  }
  for (const char* bad : {"zone in (a", "a b", "cores>many", "app: web"})
    EXPECT_THROW(LabelSelector::Parse(bad), BadValue) << bad;
}

TEST(NodeAffinity, NeedsEveryRequirementOfOneTerm) {
  const NodeAffinity affinity = {
      LabelSelector::Parse("cores>8,!zone"), LabelSelector::Parse(".metadata.name=spare"), {}};
  EXPECT_TRUE(Admits(affinity, {"n", {.labels = {{"cores", "16"}}}}));
  EXPECT_FALSE(Admits(affinity, {"n", {.labels = {{"cores", "16"}, {"zone", "a"}}}}));
  EXPECT_FALSE(Admits(affinity, {"n", {.labels = {{"cores", "8"}}}}));
  EXPECT_TRUE(Admits(affinity, {"spare", {}}));
}

TEST(HostPorts, ClashOnTheSameNumberProtocolAndAddress) {
  const auto clash = [](const char* one, const char* other) {
    return Clash({HostPort::Parse(one)}, {HostPort::Parse(other)});
  };
  EXPECT_TRUE(clash("80", "80/TCP"));
  EXPECT_TRUE(clash("0.0.0.0:80", "10.0.0.1:80"));
  EXPECT_FALSE(clash("10.0.0.2:80", "10.0.0.1:80"));
  EXPECT_FALSE(clash("80", "80/UDP"));
  EXPECT_FALSE(clash("80", "81"));
  for (const char* bad : {"0", "65536", "http", "80/tcp"}) EXPECT_THROW(HostPort::Parse(bad), BadValue) << bad;
}

TEST(Neighbourhood, AffinityNeedsAPodInTheDomainButLetsTheFirstOfItsKindGo) {
  PodSpec pod = Labelled("web");
  pod.relations.affinity = {TermFor("app=db")};
  EXPECT_EQ(NodesOpenTo(pod, {}), "");
  EXPECT_EQ(NodesOpenTo(pod, {{Labelled("db"), "a1"}}), "a1 a2 ");
  pod.relations.affinity = {TermFor("app=web")};
  EXPECT_EQ(NodesOpenTo(pod, {}), "a1 a2 b1 ");
  EXPECT_EQ(NodesOpenTo(pod, {{pod, "b1"}}), "b1 ");
}

TEST(Neighbourhood, AntiAffinityBindsBothWaysWithinItsNamespaces) {
  PodSpec shy = Labelled("web");
  shy.relations.anti_affinity = {TermFor("app=db")};
  PodSpec database = Labelled("db");
  EXPECT_EQ(NodesOpenTo(shy, {{database, "a1"}}), "b1 x ");
  EXPECT_EQ(NodesOpenTo(database, {{shy, "b1"}}), "a1 a2 x ");
  database.submitter.name_space = "other";
  EXPECT_EQ(NodesOpenTo(database, {{shy, "b1"}}), "a1 a2 b1 x ");
  shy.relations.anti_affinity[0].namespaces = {kAllNamespaces};
  EXPECT_EQ(NodesOpenTo(database, {{shy, "b1"}}), "a1 a2 x ");
}

TEST(Neighbourhood, SpreadCountsLivePodsInTheDomainsThatThePodCouldUse) {
  PodSpec pod = Labelled("web");
  TopologySpread& spread = pod.relations.spread.emplace_back(TopologySpread{LabelSelector::Parse("app=web"), "zone"});
  EXPECT_EQ(NodesOpenTo(pod, {{pod, "a1"}}), "b1 ");
  EXPECT_EQ(NodesOpenTo(pod, {{pod, "a1"}}, true), "a1 a2 b1 ");
  EXPECT_EQ(NodesOpenTo(pod, {{pod, "a1"}, {pod, "b1"}}), "a1 a2 b1 ");
  spread.min_domains = 3;
  EXPECT_EQ(NodesOpenTo(pod, {{pod, "a1"}, {pod, "b1"}}), "");
  spread.min_domains = 1;
  spread.node_taints_policy = InclusionPolicy::kHonor;
  EXPECT_EQ(NodesOpenTo(pod, {{pod, "a1"}}), "a1 a2 b1 ");
  spread.node_taints_policy = InclusionPolicy::kIgnore;
  pod.selector = {{"zone", "a"}};
  EXPECT_EQ(NodesOpenTo(pod, {{pod, "a1"}}), "a1 a2 b1 ");
  spread.node_affinity_policy = InclusionPolicy::kIgnore;
  EXPECT_EQ(NodesOpenTo(pod, {{pod, "a1"}}), "b1 ");
}

}  // namespace
}  // namespace ykchaos
