#include "harness/yunikorn/config/config_source.h"

#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

namespace ykchaos {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string kOneLineConfig = "partitions: [{name: default, queues: [{name: root, queues: [{name: mine}]}]}]";

FoundConfig FindIn(const std::string& text) {
  ResourceTypes types;
  return FindQueueConfig(text, "f.yaml", types);
}

std::string RefusalToFindIn(const std::string& text) {
  try {
    FindIn(text);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

TEST(ConfigSource, FindsTheQueueTextInEveryWrapping) {
  const std::string map = "kind: ConfigMap\ndata:\n  queues.yaml: |\n    " + kOneLineConfig + "\n";
  const std::vector<std::string> files = {
      kOneLineConfig,
      map,
      "---\nkind: Role\n---\n" + map + "---\nkind: KafkaTopic\nspec: {partitions: 3}\n",
      "kind: List\nitems:\n- kind: ConfigMap\n  data: {queues.yaml: '" + kOneLineConfig + "'}\n",
      R"({"kind": "ConfigMap", "data": {"queues.yaml": "\n)" + kOneLineConfig + R"(\n"}})",
      std::string("kind: ConfigMap\nbinaryData:\n  queues.yaml.gz: ") +
          "H4sIAAAAAAACAytILCrJLMnMzyu2UoiuzkvMTbVSSElNSyzNKdFRKCxNLU1FkijKz8cimpuZl1obC4IAnAHraU0AAAA=\n",
      "yunikornDefaults:\n  service.policyGroup: mine\n  queues.yaml: 'partitions: []'\n  mine.yaml: '" +
          kOneLineConfig + "'\n",
      "image: ${tag}\nyunikorn:\n  yunikornDefaults:\n    queues.yaml: |-\n      " + kOneLineConfig + "\n",
      "helm:\n  values: |\n    yunikornDefaults:\n      queues.yaml: |\n        " + kOneLineConfig + "\n",
      kOneLineConfig + "\nchecksum: AB12\nextra: {log.level: INFO}\n",
      R"({"Partitions": [{"Name": "default", "Queues": [{"Name": "root", "Queues": [{"Name": "mine"}]}]}], "Checksum": "AB"})",
      "\xef\xbb\xbfkind: ConfigMap\r\ndata:\r\n  queues.yaml: |\r\n    " + kOneLineConfig + "\r\n"};
  for (const std::string& file : files)
    EXPECT_THAT(ConfiguredLeaves(*FindIn(file).config->DefaultPartition()), ElementsAre("root.mine")) << file;
}

TEST(ConfigSource, TakesTheLastOfARepeatedKeyExceptInTheQueueText) {
  const std::string twice = "{queues.yaml: 'partitions: []', queues.yaml: '" + kOneLineConfig + "'}\n";
  for (const char* wrapping :
       {"kind: ConfigMap\ndata: ", "yunikornDefaults: ", "helm:\n  values: |\n    yunikornDefaults: "}) {
    const FoundConfig found = FindIn(wrapping + twice);
    EXPECT_THAT(ConfiguredLeaves(*found.config->DefaultPartition()), ElementsAre("root.mine")) << wrapping;
    EXPECT_THAT(found.notices, ElementsAre(HasSubstr("the last value counts")));
  }
  const std::string queues = "partitions: [{name: default, queues: [{name: root, name: root}]}]";
  for (const std::string& file : {queues, "yunikornDefaults: {queues.yaml: '" + queues + "'}", "text: |\n  " + queues})
    EXPECT_THAT(RefusalToFindIn(file), HasSubstr("'name' is already given")) << file;
}

TEST(ConfigSource, SaysThatHelmValuesWithNoQueuesMeanTheDefault) {
  const FoundConfig found = FindIn("replicaCount: 1\nyunikornDefaults: {}\n");
  EXPECT_THAT(found.notices, ElementsAre(HasSubstr("built-in default")));
  EXPECT_EQ(found.config->DefaultPartition()->placement_rules.at(0).value, "namespace");
}

TEST(ConfigSource, SaysWhenAFileIsOfAnotherRelease) {
  const std::string values = "yunikornDefaults: {queues.yaml: '" + kOneLineConfig + "'}\nimage: {tag: scheduler-";
  EXPECT_THAT(FindIn(values + "1.6.3}").notices, ElementsAre(HasSubstr("YuniKorn 1.6, and ykchaos models 1.9")));
  EXPECT_THAT(FindIn(values + "1.9.0}").notices, testing::IsEmpty());
}

TEST(ConfigSource, NamesTheCauseAndTheLineInTheUsersOwnFile) {
  const std::string head = "kind: ConfigMap\ndata:\n  queues.yaml: |\n    partitions:\n    - queues:\n";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {head + "      - name: a.b\n", "f.yaml:6: the queue name 'a.b'"},
      {head + "      - name: ${team}\n", "f.yaml:6: the queue config has an unrendered template placeholder"},
      {head + "      {{- range .Values.teams }}\n", "unrendered template placeholder"},
      {"a.yaml: '" + kOneLineConfig + "'\nb.yaml: 'partitions: [{queues: []}]'\n",
       "holds 2 queue configs, so save the one that you mean on its own: a.yaml (line 1), b.yaml (line 2)"},
      {"kind: Pod\n", "holds no queue config"},
      {"binaryData: {queues.yaml.gz: bm90IGd6aXA=}", "f.yaml:1: queues.yaml.gz"},
      {"binaryData: {queues.yaml.gz: \"H4sI\u00e9\"}", "a character that is not base64"},
      {"", "is empty"}};
  for (const auto& [file, message] : cases) EXPECT_THAT(RefusalToFindIn(file), HasSubstr(message));
}

}  // namespace
}  // namespace ykchaos
