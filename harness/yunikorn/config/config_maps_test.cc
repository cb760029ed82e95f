// A config is what YuniKorn would really run, by the rules of the shim and of the Helm chart.
#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "core/model/service_settings.h"
#include "harness/yunikorn/config/config_reader.h"
#include "harness/yunikorn/config/config_source.h"

namespace ykchaos {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

std::string QueuesWith(const std::string& leaf) {
  return "{partitions: [{name: default, queues: [{name: root, queues: [{name: " + leaf + "}]}]}]}";
}
std::string TextWith(const std::string& leaf) { return "'" + QueuesWith(leaf) + "'"; }

// Its data begins on its fifth line.
std::string MapOf(const std::string& name, const std::vector<std::string>& data) {
  std::string text = "---\nkind: ConfigMap\nmetadata: {name: " + name + "}\ndata:\n";
  for (const std::string& line : data) text += "  " + line + "\n";
  return text;
}
std::string ConfigsOf(const std::vector<std::string>& data) { return MapOf("yunikorn-configs", data); }
std::string DefaultsOf(const std::vector<std::string>& data) { return MapOf("yunikorn-defaults", data); }

FoundConfig Effective(const std::string& text) {
  ResourceTypes types;
  FoundConfig found = FindQueueConfig(text, "f.yaml", types);
  RequireRunnable(*found.config, found.file);
  return found;
}

std::vector<std::string> LeavesOf(const std::string& text) {
  return ConfiguredLeaves(*Effective(text).config->DefaultPartition());
}

void ExpectRefusals(const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& refusal : cases) {
    EXPECT_THAT([&] { Effective(refusal.first); }, testing::ThrowsMessage<InputError>(HasSubstr(refusal.second)))
        << refusal.first;
  }
}

const std::string kMine = "queues.yaml: " + TextWith("mine");

TEST(ConfigMaps, AreMergedKeyByKeyInEitherOrder) {
  const std::string defaults =
      DefaultsOf({"queues.yaml: " + TextWith("old"), "log.level: INFO", "kubernetes.qps: '7'"});
  const std::string configs = ConfigsOf({kMine, "log.level: WARN"});
  for (const std::string& both : {defaults + configs, configs + defaults}) {
    EXPECT_THAT(LeavesOf(both), ElementsAre("root.mine"));
    EXPECT_THAT(Effective(both).config->settings, ElementsAre(Pair("kubernetes.qps", "7"), Pair("log.level", "WARN")));
  }
  EXPECT_THAT(LeavesOf(defaults + ConfigsOf({"log.level: WARN"})), ElementsAre("root.old"));
  EXPECT_THAT(LeavesOf(DefaultsOf({"service.policyGroup: ml"}) + ConfigsOf({"ml.yaml: " + TextWith("mine")})),
              ElementsAre("root.mine"));
  EXPECT_THAT(LeavesOf("yunikornDefaults: {queues.yaml: " + TextWith("old") + "}\n" + configs),
              ElementsAre("root.mine"));
}

TEST(ConfigMaps, MayHaveAFaultThatTheOtherOverrides) {
  EXPECT_THAT(LeavesOf(DefaultsOf({"service.schedulingInterval: '2'", "queues.yaml: 'partitions: ['"}) +
                       ConfigsOf({"service.schedulingInterval: 2s", kMine})),
              ElementsAre("root.mine"));
}

TEST(ConfigMaps, WithNoQueuesMeanTheDefaultOnlyIfBothWereAskedFor) {
  for (const std::string& text :
       {DefaultsOf({}), std::string("kind: List\nitems: [{kind: ConfigMap, metadata: {name: yunikorn-configs}}]")})
    EXPECT_THAT(Effective(text).notices, ElementsAre(HasSubstr("built-in default")));
  ExpectRefusals({{ConfigsOf({"log.level: INFO"}), "kubectl get configmap yunikorn-defaults yunikorn-configs"}});
}

TEST(ConfigMaps, SayWhichGroupAnotherKeyNeeds) {
  const std::string configs = ConfigsOf({"labs.yaml: " + TextWith("mine")});
  EXPECT_THAT(LeavesOf(configs), ElementsAre("root.mine"));
  EXPECT_THAT(Effective(configs).notices, ElementsAre(HasSubstr("only with service.policyGroup: labs")));
  ExpectRefusals({{configs + DefaultsOf({"log.level: INFO"}), "This key needs service.policyGroup: labs"}});
}

TEST(ConfigMaps, AreRefusedIfYuniKornWouldNeverReadTheirQueues) {
  ExpectRefusals({
      {ConfigsOf({"queues: " + TextWith("a")}), "f.yaml:5: YuniKorn never reads this queue text"},
      {ConfigsOf({"queues.yaml.gz: H4sI"}), "only what stands under binaryData"},
      {ConfigsOf({"service.policyGroup: ml", kMine}),
       "f.yaml:6: YuniKorn never reads this queue text: it looks under the key ml.yaml"},
      {DefaultsOf({"service.policyGroup: ml"}) + ConfigsOf({kMine}), "under the key ml.yaml"},
      {DefaultsOf({kMine}) + ConfigsOf({"queues.yaml: ''"}), "the empty queues.yaml on line 10"},
      {MapOf("yunikorn-config", {kMine}), "it is in the ConfigMap 'yunikorn-config'"},
      {"kind: Secret\nmetadata: {name: yunikorn-configs}\nstringData: {" + kMine + "}", "it is in the Secret"},
      {ConfigsOf({}) + kMine, "it belongs under data"},
      {ConfigsOf({}) + "binaryData: {queues.yaml: cGFydGl0aW9uczo=}", "it reads only gzip"},
      {ConfigsOf({"queues.yaml: " + QueuesWith("a")}), "queues.yaml is not text"},
      {"queues.yml: " + TextWith("a"), "never reads"},
      {MapOf("yunikorn-configs, namespace: a", {kMine}) + MapOf("yunikorn-defaults, namespace: b", {kMine}), "holds 2"},
      {ConfigsOf({kMine}) + ConfigsOf({"queues.yaml: " + TextWith("b")}), "holds 2"},
  });
}

TEST(ConfigMaps, AreRefusedIfTheSchedulerWouldDieAtItsStart) {
  for (const std::string setting :
       {"service.schedulingInterval: '100'", "service.dispatchTimeout: 1d", "service.volumeBindTimeout: ' 1s'",
        "service.disableGangScheduling: 'yes'", "service.enableConfigHotRefresh: ''", "kubernetes.qps: '1.5'",
        "kubernetes.burst: '0'", "service.eventChannelCapacity: '-1'", "service.eventChannelCapacity: '4294967296'",
        "service.placeholderFsGroup: users", "admissionController.filtering.generateUniqueAppId: 'on'"}) {
    ExpectRefusals({{ConfigsOf({kMine, setting}), "f.yaml:6: " + setting.substr(0, setting.find(':'))},
                    {ConfigsOf({kMine, setting}), "dies at its start"}});
  }
  ExpectRefusals({{ConfigsOf({"queues.yaml: '{partitions: [], checksum: AB, extra: {}}'"}), "unknown key 'extra'"}});
  // The validator lets this pass.
  const std::string bad_template = TextWith("a, parent: true, childtemplate: {resources: {max: {vcore: many}}}");
  ResourceTypes types;
  EXPECT_NO_THROW(FindQueueConfig(bad_template.substr(1, bad_template.size() - 2), "f.yaml", types));
  EXPECT_THROW(FindQueueConfig(ConfigsOf({"queues.yaml: " + bad_template}), "f.yaml", types), InputError);
  for (const std::string setting : {"service.schedulingInterval: 1m30s", "service.disableGangScheduling: 'T'",
                                    "kubernetes.qps: '-1'", "log.level: loud", "event.maxStreams: many"})
    EXPECT_THAT(Effective(ConfigsOf({kMine, setting})).notices, IsEmpty()) << setting;
}

TEST(ConfigMaps, WarnOfWhatIsIgnored) {
  for (const auto& [line, warning] : std::vector<std::pair<std::string, std::string>>{
           {"service.disableGangSchedule: 'true'", "did you mean 'service.disableGangScheduling'?"},
           {"admissionController.filtering.bypassNamespaces: '*'", "uses its default"},
           {"kubernetes.qps: 500", "Put 500 in quotes"},
           {"spare.yaml: " + TextWith("b"), "never reads this queue text"}})
    EXPECT_THAT(Effective(ConfigsOf({kMine, line})).notices, ElementsAre(HasSubstr(warning)));
}

TEST(ConfigMaps, NameASettingThatIsNotModelled) {
  ExpectRefusals(
      {{ConfigsOf({kMine, "service.eventChannelCapacity: '8'"}), "service.eventChannelCapacity is not modelled"},
       {ConfigsOf({kMine, "service.placeholderRunAsUser: '-5'"}), "service.placeholderRunAsUser is not modelled"}});
  EXPECT_THROW(RequireModelledChange({}, {{"service.disableGangScheduling", "true"}}), BadValue);
  EXPECT_NO_THROW(RequireModelledChange({}, {{"service.disableGangScheduling", "false"}}));
}

TEST(ConfigMaps, OfOtherProgramsAreLeftAlone) {
  const std::string others = MapOf("kafka", {"topics.yaml: 'partitions: 3'", "service.schedulingInterval: never"});
  EXPECT_THAT(LeavesOf(others + ConfigsOf({kMine})), ElementsAre("root.mine"));
  EXPECT_THAT(LeavesOf(MapOf("flux-values", {"values.yaml: |", "  yunikornDefaults:", "    " + kMine})),
              ElementsAre("root.mine"));
}

TEST(HelmValues, AreReadWhereTheChartLooks) {
  const std::string defaults = "yunikornDefaults: {" + kMine + "}";
  for (const std::string& values :
       {"configuration: " + TextWith("mine"), "configuration: " + TextWith("old") + "\n" + defaults,
        "yunikorn: {" + defaults + "}\nadmissionController: {enabled: true}",
        "kind: HelmRelease\nspec: {values: {" + defaults + "}}"})
    EXPECT_THAT(LeavesOf(values), ElementsAre("root.mine")) << values;
  ExpectRefusals({{"yunikorndefaults: {" + kMine + "}", "never reads this queue text, under yunikorndefaults"},
                  {"yunikornConfigs: {" + kMine + "}", "under yunikornConfigs"},
                  {"yunikorn: {" + kMine + "}", "never reads"},
                  {"hostNetwork: false\n" + kMine, "never reads"},
                  {"web: {" + defaults + "}", "under web"},
                  {"embedAdmissionController: true\n" + kMine, "f.yaml:2: YuniKorn never reads"},
                  {"yunikornDefaults: {queues: {yaml: " + TextWith("a") + "}}", "never reads"},
                  {"yunikornDefaults: " + QueuesWith("a"), "never reads"},
                  {"yunikornDefaults: {service.policyGroup: ml}\nconfiguration: " + TextWith("a"), "ml.yaml"}});
}

TEST(HelmValues, AreQuotedAsTheChartDoes) {
  const auto with = [](const std::string& setting) { return "yunikornDefaults: {" + kMine + ", " + setting + "}"; };
  EXPECT_THAT(Effective(with("service.disableGangScheduling: yes, kubernetes.qps: 010")).config->settings,
              ElementsAre(Pair("kubernetes.qps", "8"), Pair("service.disableGangScheduling", "true")));
  EXPECT_THAT(Effective(with("service.eventChannelCapacity: '2000000'")).notices, IsEmpty());
  EXPECT_THAT(Effective(with("service.schedulingInterval: null")).notices, ElementsAre(HasSubstr("has no value")));
  ExpectRefusals({{with("service.eventChannelCapacity: 2000000"), "'2e+06' is not a whole number"},
                  {"yunikornDefaults: {queues.yaml: " + QueuesWith("a") + "}", "map[...]"},
                  {"configuration: " + QueuesWith("a"), "dies at its start"}});
}

TEST(HelmValues, SayWhichNamespacesTheAdmissionControllerTakes) {
  const auto settings_of = [](const std::string& values) { return Effective(values).config->settings; };
  EXPECT_TRUE(AdmissionProcesses(settings_of("embedAdmissionController: true"), "ml"));
  EXPECT_FALSE(AdmissionProcesses(settings_of("embedAdmissionController: true"), "kube-system"));
  EXPECT_FALSE(AdmissionProcesses(settings_of("embedAdmissionController: false"), "ml"));
  const SettingTexts some = settings_of(
      "yunikornDefaults: {}\nadmissionController: {processNamespaces: '^ml-, etl$', noLabelNamespaces: etl}");
  EXPECT_TRUE(AdmissionProcesses(some, "ml-1"));
  EXPECT_TRUE(AdmissionProcesses(some, "night-etl"));
  EXPECT_FALSE(AdmissionProcesses(some, "web"));
  EXPECT_TRUE(AdmissionLabels(some, "ml-1"));
  EXPECT_FALSE(AdmissionLabels(some, "night-etl"));
}

TEST(ConfigReply, HasTheSettingsUnderExtra) {
  EXPECT_THAT(
      Effective("partitions: [{queues: [{name: a}]}]\nchecksum: AB\nextra: {kubernetes.qps: '9'}").config->settings,
      ElementsAre(Pair("kubernetes.qps", "9")));
}

}  // namespace
}  // namespace ykchaos
