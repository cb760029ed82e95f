// Our verdict on random queue configs against the real validator's, if YUNIKORN_BIN names the binary.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <string>
#include <thread>
#include <vector>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/base/draws.h"
#include "core/base/text_file.h"
#include "harness/live/control_plane.h"
#include "harness/real/isolation.h"
#include "harness/yunikorn/config/config_source.h"

namespace ykchaos {
namespace {

// Mostly valid, so that a refusal has one cause, and each rule is met from both sides.
class ConfigScribbler {
 public:
  explicit ConfigScribbler(std::uint64_t seed) : state_(seed) {}

  std::string Config() {
    return Map({{"partitions", 100, [&] { return List(Percent(8) ? 2 : 1, [&] { return Partition(); }); }},
                {"checksum", 3, [&] { return Pick({"ABC"}, {"[]"}); }}});
  }

 private:
  using Words = std::initializer_list<const char*>;
  using Writer = std::function<std::string()>;
  struct Field {
    const char* key;
    int percent;
    Writer write;
  };

  std::size_t Below(std::size_t bound) { return (state_ = Mix(state_ + 1)) % bound; }
  bool Percent(int percent) { return std::cmp_less(Below(100), percent); }
  std::string Pick(Words usual, Words odd) {
    const Words words = Percent(5) ? odd : usual;
    return words.begin()[Below(words.size())];
  }

  std::string Map(const std::vector<Field>& fields) {
    std::vector<std::string> entries;
    for (const Field& field : fields) {
      if (!Percent(field.percent)) continue;
      const std::string value =
          Below(120) == 0 ? Pick({"null", "[]", "{}", "''", "[null]", "[{}]", "7"}, {"~"}) : field.write();
      entries.push_back(fmt::format("{}{}: {}", field.key, Below(1500) == 0 ? "s" : "", value));
    }
    return "{ " + Join(entries) + " }";
  }

  std::string List(std::size_t count, const Writer& write) {
    std::vector<std::string> items(count);
    std::ranges::generate(items, write);
    return "[" + Join(items) + "]";
  }

  std::string Flag() {
    return Pick({"true", "false"}, {"yes", "No", "ON", "y", "'true'", "'yes'", "\"off\"", "True", "tRue", "1", "oN"});
  }
  std::string Count() {
    return Pick({"1", "2", "5", "10"}, {"0",
                                        "-1",
                                        "-0",
                                        "'3'",
                                        "2.0",
                                        "2.5",
                                        "1e1",
                                        "010",
                                        "08",
                                        "0x2",
                                        "0o2",
                                        "0b10",
                                        "1_0",
                                        "+2",
                                        "many",
                                        "18446744073709551615",
                                        "18446744073709551616",
                                        ".inf",
                                        "true",
                                        "-0.5"});
  }

  std::string Amounts(int depth) {
    const auto amount = [this, depth] {
      return Pick({depth < 2 ? "8" : "2", depth < 2 ? "9" : "3", "4"}, {"0",
                                                                        "-1",
                                                                        "1.5",
                                                                        "500m",
                                                                        "1k",
                                                                        "1K",
                                                                        "1Ki",
                                                                        "1 M",
                                                                        "' 4 '",
                                                                        "1e3",
                                                                        "+4",
                                                                        "010",
                                                                        "4x",
                                                                        "7E",
                                                                        "8Ei",
                                                                        "9223372036854775807",
                                                                        "9223372036854775808",
                                                                        "9223372036854775",
                                                                        "''",
                                                                        "1gi",
                                                                        "4000m"});
    };
    return Map({{"vcore", 70, amount}, {"memory", 50, amount}, {"nvidia.com/gpu", 10, amount}, {"pods", 3, amount}});
  }

  std::string Quota(int depth) {
    return Map({{"guaranteed", 50, [&] { return Amounts(depth + 1); }}, {"max", 60, [&] { return Amounts(depth); }}});
  }

  std::string Settings() {
    const auto value = [&] { return Pick({"fair", "1s", "fence", "10"}, {"stateaware", "true", "[a]", "''", "-5s"}); };
    return Map(
        {{"application.sort.policy", 40, value}, {"preemption.delay", 40, value}, {"priority.offset", 30, value}});
  }

  std::string Names() {
    return List(1 + Below(5) / 4, [&] {
      return Pick({"ann", "bob", "cat", "dan", "'*'"}, {"a@b", "a/b", "a$", "1a", "''", "'a b'", "'a.*'", "'a('",
                                                        "'a[b-'", "a:b", "_", "null", "'(?=a)'", "'^a|b'"});
    });
  }

  std::string Limits(int depth) {
    return List(1 + Below(4) / 3, [&] {
      return Map({{"limit", 50, [] { return "text"; }},
                  {"users", 85, [&] { return Names(); }},
                  {"groups", 35, [&] { return Names(); }},
                  {"maxresources", 70, [&] { return Amounts(depth + 1); }},
                  {"maxapplications", 70, [&] { return Count(); }}});
    });
  }

  std::string Queue(int depth, std::size_t position) {
    const auto acl = [&] {
      return Pick({"'*'", "ann", "'ann staff'", "' staff'"}, {"'a b c'", "'a  b'", "' a b'", "'a, b'", "'* *'", "' '"});
    };
    const auto name = [&] {
      if (depth == 0) return Pick({"root"}, {"ROOT", "top", "root.a"});
      return Pick({std::array{"a", "b", "c"}[position]},
                  {"A", "a.b", "a-1", "'a b'", "root", "'@recovery@'", "12", "ä", "'a:#/'"});
    };
    const auto child_template = [&] {
      return Map({{"maxapplications", 30, [&] { return Count(); }},
                  {"resources", 60, [&] { return Quota(depth + 1); }},
                  {"properties", 30, [&] { return Settings(); }}});
    };
    std::size_t next = 0;
    return Map({{"name", 100, name},
                {"parent", 20, [&] { return Flag(); }},
                {"resources", depth == 0 ? 2 : 40, [&] { return Quota(depth); }},
                {"maxapplications", depth == 0 ? 3 : 12, [&] { return Count(); }},
                {"properties", 15, [&] { return Settings(); }},
                {"submitacl", 20, acl},
                {"adminacl", 8, acl},
                {"childtemplate", 8, child_template},
                {"limits", 18, [&] { return Limits(depth); }},
                {"queues", std::array{85, 35, 10, 0}[depth],
                 [&] { return List(1 + Below(2), [&] { return Queue(depth + 1, next++); }); }}});
  }

  std::string Rule(int depth) {
    const auto filter = [&] {
      return Map({{"type", 60, [&] { return Pick({"allow", "deny"}, {"DENY", "block"}); }},
                  {"users", 50, [&] { return Names(); }},
                  {"groups", 50, [&] { return Names(); }}});
    };
    return Map(
        {{"name", 100,
          [&] { return Pick({"fixed", "fixed", "tag", "user", "provided"}, {"Fixed", "other", "a-b", "recovery"}); }},
         {"create", 70, [&] { return Percent(50) ? "true" : Flag(); }},
         {"value", 90,
          [&] {
            return Pick({"a", "root.a", "root.a.a", "b", "c"},
                        {"root", "A", "rooted", "a.b", "root.", "Root.a", "root.A", "'a b'"});
          }},
         {"filter", 20, filter},
         {"parent", depth < 2 ? 25 : 0, [&] { return Rule(depth + 1); }}});
  }

  std::string Partition() {
    const auto weight = [&] {
      return Pick({"1", "2.5"}, {"-1", "0", "'1'", "1e2", ".5", "x", ".inf", ".nan", "1_0", "0x1", "-.inf"});
    };
    const auto sorting = [&] {
      return Map({{"type", 80, [&] { return Pick({"fair", "binpacking"}, {"Fair", "random"}); }},
                  {"resourceweights", 60, [&] { return Map({{"vcore", 90, weight}}); }}});
    };
    return Map(
        {{"name", 90, [&] { return Pick({"default", "default", "gpu"}, {"DEFAULT", "'a b'"}); }},
         {"queues", 99,
          [&] { return Percent(90) ? "[" + Queue(0, 0) + "]" : List(Below(3), [&] { return Queue(1, Below(3)); }); }},
         {"placementrules", 35, [&] { return List(1 + Below(2), [&] { return Rule(0); }); }},
         {"limits", 6, [&] { return Limits(0); }},
         {"preemption", 12,
          [&] {
            return Map(
                {{"enabled", 70, [&] { return Flag(); }}, {"quotapreemptionenabled", 50, [&] { return Flag(); }}});
          }},
         {"nodesortpolicy", 15, sorting},
         {"usergroupresolver", 3,
          [&] { return Map({{"type", 90, [&] { return Pick({"os", "ldap"}, {"other"}); }}}); }}});
  }

  std::uint64_t state_;
};

std::string OurRefusalOf(const std::string& config) {
  try {
    ResourceTypes types;
    FindQueueConfig(config, "queues.yaml", types);
    return "";
  } catch (const InputError& error) {
    return error.what();
  }
}

std::string DisagreementsWithTheBinary(const std::filesystem::path& binary, std::uint64_t count) {
  const ControlPlane plane(ControlPlanePrograms::Find());
  WriteTextFile(kScratchFolder / "kubeconfig", R"(
clusters: [{name: own, cluster: {server: "https://127.0.0.1:6443", insecure-skip-tls-verify: true}}]
users: [{name: own, user: {token: ykchaos}}]
contexts: [{name: own, context: {cluster: own, user: own}}]
current-context: own
)");
  ChildProcess scheduler({binary}, {"KUBECONFIG=" + (kScratchFolder / "kubeconfig").string()},
                         kScratchFolder / "scheduler.log");
  HttpClient rest("http://127.0.0.1:9080", "", 30s);
  while (!rest.Get("/ws/v1/partitions").IsOk()) {
    if (scheduler.Ending()) return scheduler.Log();
    std::this_thread::sleep_for(100ms);
  }
  std::string disagreements;
  for (std::uint64_t seed = 1; seed <= count; ++seed) {
    const std::string config = ConfigScribbler(Mix(seed)).Config();
    const nlohmann::json verdict = nlohmann::json::parse(rest.Send({"POST", "/ws/v1/validate-conf", config}).body);
    if (const std::string ours = OurRefusalOf(config); ours.empty() != verdict.value("allowed", false))
      disagreements += fmt::format("{}\n  ours: {}\n  real: {}\n", config, ours, verdict.dump());
  }
  return disagreements;
}

TEST(Validator, IsTriedWithValidAndInvalidConfigsAlike) {
  int valid = 0;
  for (std::uint64_t seed = 1; seed <= 100; ++seed)
    valid += OurRefusalOf(ConfigScribbler(Mix(seed)).Config()).empty() ? 1 : 0;
  EXPECT_THAT(valid, testing::AllOf(testing::Gt(30), testing::Lt(70)));
}

TEST(Validator, AgreesWithTheRealOneOnTwentyThousandConfigs) {
  const char* binary = std::getenv("YUNIKORN_BIN");
  if (binary == nullptr) GTEST_SKIP() << "YUNIKORN_BIN does not name a YuniKorn binary";
  const std::filesystem::path scheduler = FindScheduler(binary);
  const std::string disagreements = RunIsolated([&] { return DisagreementsWithTheBinary(scheduler, 20'000); });
  EXPECT_TRUE(disagreements.empty()) << disagreements;
}

}  // namespace
}  // namespace ykchaos
