// The pods that the Spark operator and Spark itself make of a SparkApplication.
#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/model/quantity.h"
#include "harness/scenario/pod_template.h"
#include "harness/scenario/scenario_fields.h"

namespace ykchaos {
namespace {

constexpr std::int64_t kLeastOverhead = 384 * kMebibyte;

// As the JVM writes it: "8g", "512m". Spark takes a bare number for mebibytes.
std::int64_t ParseJvmMemory(const std::string& text) {
  std::string number;
  std::string unit;
  if (!RE2::FullMatch(Lower(Trim(text)), R"((\d{1,9})(?:([kmgt])i?b?)?)", &number, &unit))
    throw BadValue(fmt::format("'{:.40}' is not a Spark size, such as 512m or 8g", text));
  constexpr std::array kSuffixes = {"Ki", "Mi", "Gi", "Ti"};
  return ParseKubernetesQuantity(number + kSuffixes[unit.empty() ? 1 : std::string_view("kmgt").find(unit)], kMemory);
}

// The driver's or the executors' side of the spec.
class SparkRole {
 public:
  SparkRole(const YamlValue& spec, std::string role) : spec_(spec), role_(std::move(role)), own_(spec.Get(role_)) {}

  const YamlValue& own() const { return own_; }

  // The spec's field wins over the Spark property.
  std::optional<YamlValue> Setting(std::string_view field, const std::string& property) const {
    const std::optional<YamlValue> value = own_.Find(field);
    return value ? value : spec_.FindAt({"sparkConf", property});
  }

  Resources Container(ResourceTypes& types) const {
    std::optional<YamlValue> cores = Setting("coreRequest", fmt::format("spark.kubernetes.{}.request.cores", role_));
    if (!cores) cores = Setting("cores", fmt::format("spark.{}.cores", role_));
    Resources request = {
        {kVcore,
         cores ? cores->Parsed([](const std::string& text) { return ParseKubernetesQuantity(text, kVcore); }) : kCpu}};
    const std::int64_t heap = Memory(Setting("memory", fmt::format("spark.{}.memory", role_)), kGibibyte);
    request.Set(kMemory, heap);
    request += {{kMemory, Memory(Setting("memoryOverhead", fmt::format("spark.{}.memoryOverhead", role_)),
                                 UsualOverhead(heap))}};
    if (role_ == "executor" && spec_.TextOr("type") == "Python")
      request += {{kMemory, Memory(spec_.FindAt({"sparkConf", "spark.executor.pyspark.memory"}), 0)}};
    if (const auto off_heap = spec_.FindAt({"sparkConf", "spark.memory.offHeap.enabled"});
        role_ == "executor" && off_heap && off_heap->Bool()) {
      request += {{kMemory, Memory(spec_.FindAt({"sparkConf", "spark.memory.offHeap.size"}), 0)}};
    }
    if (const auto gpu = own_.Find("gpu"))
      request.Set(gpu->Placing([&] { return types.InternKubernetes(ReadName(gpu->Get("name"))); }),
                  gpu->Get("quantity").Integer(0, kMaxPods));
    return request;
  }

 private:
  static std::int64_t Memory(const std::optional<YamlValue>& value, std::int64_t fallback) {
    return value ? value->Parsed(ParseJvmMemory) : fallback;
  }

  std::int64_t UsualOverhead(std::int64_t heap) const {
    std::optional<YamlValue> given = spec_.FindAt({"sparkConf", fmt::format("spark.{}.memoryOverheadFactor", role_)});
    if (!given) given = spec_.Find("memoryOverheadFactor");
    if (!given) given = spec_.FindAt({"sparkConf", "spark.kubernetes.memoryOverheadFactor"});
    const bool is_jvm = spec_.TextOr("type") != "Python" && spec_.TextOr("type") != "R";
    const double factor = given ? given->Real() : (is_jvm ? 0.1 : 0.4);
    if (given && (factor < 0 || factor > 100)) given->Fail("the overhead factor should be from 0 to 100");
    const std::int64_t mebibytes = std::min(heap / kMebibyte, kGibibyte);
    return std::max(static_cast<std::int64_t>(static_cast<double>(mebibytes) * factor) * kMebibyte, kLeastOverhead);
  }

  const YamlValue& spec_;
  std::string role_;
  YamlValue own_;
};

Submit ReadRole(const YamlValue& manifest, const std::string& role, PodTemplate source, ManifestContext& context) {
  const YamlValue spec = manifest.Get("spec");
  source.unlisted_container = SparkRole(spec, role).Container(context.scenario.types);
  source.containers_key = "sidecars";
  // The operator passes the application's own labels on.
  source.labels.merge(ReadLabels(manifest.Get("metadata"), "labels"));
  source.labels.emplace("spark-app-selector", source.name);
  if (const auto queue = spec.FindAt({"batchSchedulerOptions", "queue"})) source.labels["queue"] = queue->Text();
  source.name += role == "driver" ? "-driver" : "-exec";
  Submit submit = {ReadPodTemplate(source, context)};
  submit.pod.selector.merge(ReadLabels(spec, "nodeSelector"));
  return submit;
}

// With this batch scheduler the operator writes the task groups itself.
void MakeOperatorGang(std::vector<Submit>& submits) {
  Gang gang;
  for (Submit& submit : submits) {
    submit.pod.task_group = gang.groups.empty() ? "spark-driver" : "spark-executor";
    gang.groups.push_back(
        {submit.pod.task_group, submit.count, submit.pod.request, submit.pod.selector, submit.pod.tolerations});
  }
  for (Submit& submit : submits) submit.pod.gang = gang;
}

}  // namespace

std::vector<Submit> ReadSparkApplication(const YamlValue& manifest, const std::string& name,
                                         const std::string& name_space, ManifestContext& context) {
  const YamlValue spec = manifest.Get("spec");
  std::vector<Submit> submits;
  for (const char* role : {"driver", "executor"})
    submits.push_back(ReadRole(manifest, role, TemplateOf(spec.Get(role), spec.Get(role), name, name_space), context));
  Submit& executors = submits[1];
  executors.driver = submits[0].pod.name;
  executors.pod.duration.reset();
  executors.pod.recreate = true;
  if (const auto instances = SparkRole(spec, "executor").Setting("instances", "spark.executor.instances"))
    executors.count = static_cast<int>(instances->Integer(0, kMaxPods));
  for (const auto& dynamic :
       {spec.FindAt({"dynamicAllocation", "enabled"}), spec.FindAt({"sparkConf", "spark.dynamicAllocation.enabled"})}) {
    if (!dynamic || !dynamic->Bool()) continue;
    context.NotModelled(*dynamic, fmt::format("the dynamic allocation of {}, which keeps its first executors", name));
    for (const char* key : {"initialExecutors", "minExecutors"}) {
      if (const auto least = spec.FindAt({"dynamicAllocation", key}))
        executors.count = std::max(executors.count, static_cast<int>(least->Integer(0, kMaxPods)));
    }
  }
  if (const auto restart = spec.FindAt({"restartPolicy", "type"}); restart && restart->Text() != "Never") {
    context.NotModelled(*restart, fmt::format("the restartPolicy of {}, whose driver is not submitted again", name));
  }
  if (const auto priority = spec.FindAt({"batchSchedulerOptions", "priorityClassName"}))
    context.NotModelled(*priority, "the priorityClassName of batchSchedulerOptions");
  for (const YamlValue& volume : spec.ItemsOf("volumes")) {
    if (volume.Has("persistentVolumeClaim")) context.NotModelled(volume, "the volume claim of " + name);
  }
  if (executors.count == 0) submits.pop_back();
  if (spec.TextOr("batchScheduler") == "yunikorn" && !submits[0].pod.gang) MakeOperatorGang(submits);
  return submits;
}

}  // namespace ykchaos
