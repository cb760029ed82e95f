#include "harness/yunikorn/config/config_reader.h"

#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "core/model/config_validation.h"
#include "harness/yunikorn/config/config_writer.h"

namespace ykchaos {
namespace {

// The config written out again, or the error.
std::string ReadAndWrite(const std::string& text) {
  try {
    ResourceTypes types;
    const YamlFile file(text, "q.yaml");
    return QueueConfigText(ReadQueueConfig(YamlValue::Only(file, "a queue config"), types), types);
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(ConfigReader, RefusesWhatTheValidatorRefuses) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"queues: [{name: root, resources: {max: {vcore: 1}}}]", "root queue may not have resources"},
      {"queues: [{name: a.b}]", "must be 1 to 64 letters"},
      {"queues: [{name: a}, {name: A}]", "two children named 'A'"},
      {"queues: [{name: a, resources: {guarantee: {vcore: 1}}}]", "did you mean 'guaranteed'?"},
      {"queues: [{name: a, resources: {max: {vcore: 0.5}}}]", "not a YuniKorn quantity"},
      {"queues: [{name: a, resources: {guaranteed: {vcore: 2}, max: {vcore: 1}}}]", "(vcore 2) is above its max (1)"},
      {"queues: [{name: p, resources: {max: {vcore: 1}}, queues: [{name: a, resources: {max: {vcore: 2}}}]}]",
       "above an ancestor's max"},
      {"queues: [{name: p, resources: {guaranteed: {vcore: 1}}, queues: [{name: q, queues: [{name: a, resources: "
       "{guaranteed: {vcore: 2}}}]}]}]",
       "sum of the guarantees"},
      {"queues: [{name: p, maxapplications: 2, queues: [{name: a}]}]", "from 1 to its parent's 2"},
      {"queues: [{name: a, maxapplications: '2'}]", "refuses quotes"},
      {"queues: [{name: a, submitacl: a b c}]", "more than two fields"},
      {"queues: [{name: a, limits: [{users: [ann]}]}]", "needs maxresources or maxapplications"},
      {"queues: [{name: a, limits: [{users: ['*', ann], maxapplications: 1}]}]", "comes after '*'"},
      {"queues: [{name: a, limits: [{groups: ['*'], maxapplications: 1}]}]", "named group before it"},
      {"limits: [{users: ['*'], maxapplications: 1}]\n  queues: [{name: a, limits: [{users: [ann], maxapplications: "
       "2}]}]",
       "that an ancestor allows"},
      {"queues: [{name: a}]\n  nodesortpolicy: {type: binpack}", "did you mean 'binpacking'?"},
      {"queues: [{name: a}]\n  placementrules: [{name: fixed, value: b}]", "without create: true"},
      {"queues: [{name: a}]\n  placementrules: [{name: user, filter: {users: ['(']}}]", "nor a regular expression"},
      {"preemption: {enabled: true}", "needs a value for 'queues'"},
  };
  for (const auto& [body, message] : cases) {
    EXPECT_THAT(ReadAndWrite("partitions:\n- name: default\n  " + body),
                testing::AllOf(testing::StartsWith("q.yaml:"), testing::HasSubstr(message)));
  }
}

TEST(ConfigReader, KeepsEveryFieldThroughItsWriter) {
  const std::string full = R"(partitions:
  - name: default
    preemption: {enabled: false, quotapreemptionenabled: true}
    nodesortpolicy: {type: binpacking, resourceweights: {vcore: 2.5}}
    placementrules:
      - {name: user, create: true, filter: {type: deny, users: [eve], groups: [guests]}, parent: {name: fixed, value: teams}}
    queues:
      - name: root
        submitacl: "*"
        adminacl: " admins"
        queues:
          - name: teams
            parent: true
            resources: {guaranteed: {vcore: 1500m}, max: {memory: 4Gi, example.com/gpu: 2}}
            maxapplications: 5
            properties: {preemption.delay: 1s}
            childtemplate:
              maxapplications: 1
            limits:
              - {limit: people, users: [ann], groups: [staff], maxresources: {vcore: 1}, maxapplications: 2}
)";
  EXPECT_EQ(ReadAndWrite(full), full);
}

TEST(ConfigReader, AndTheValidatorAgreeThatRootHasNoResources) {
  QueueConfig edited = {{PartitionConfig()}};
  EXPECT_TRUE(IsValidQueueConfig(edited, {}));
  edited.partitions[0].root.quota.max = {{kVcore, 1}};
  EXPECT_FALSE(IsValidQueueConfig(edited, {}));
  EXPECT_THAT(ReadAndWrite(QueueConfigText(edited, {})), testing::HasSubstr("the root queue may not have resources"));
}

TEST(ConfigReader, PutsARootAboveQueuesThatHaveNone) {
  EXPECT_EQ(ReadAndWrite("partitions: [{queues: [{name: a}]}]"),
            ReadAndWrite("partitions: [{name: default, queues: [{name: root, queues: [{name: a}]}]}]"));
  EXPECT_THAT(ReadAndWrite("partitions: [{queues: [{name: a}]}]"), testing::HasSubstr("name: root"));
}

}  // namespace
}  // namespace ykchaos
