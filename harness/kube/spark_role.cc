#include "harness/kube/spark_role.h"

#include <algorithm>

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/base/text.h"
#include "core/model/quantity.h"
#include "harness/kube/workload.h"

namespace ykchaos {
namespace {

constexpr std::int64_t kLeastOverheadMebibytes = 384;

// As the JVM writes it: "8g", "512m". Every unit is a power of 1024, and Spark rounds down to mebibytes.
std::int64_t ParseMebibytes(const std::string& text, char unit_if_none) {
  std::int64_t number = 0;
  std::string unit;
  if (!RE2::FullMatch(Lower(Trim(text)), R"((\d{1,18})(b|[kmgtp]i?b?)?)", &number, &unit))
    throw BadValue(fmt::format("'{:.40}' is not a Spark size, such as 512m or 8g", text));
  const std::size_t power = std::string_view("bkmgtp").find(unit.empty() ? unit_if_none : unit[0]);
  const __uint128_t mebibytes = static_cast<__uint128_t>(number) << (10 * power) >> 20;
  if (mebibytes > kGibibyte) throw BadValue(fmt::format("'{:.40}' is more than a pebibyte", text));
  return static_cast<std::int64_t>(mebibytes);
}

std::int64_t MebibytesOr(const std::optional<YamlValue>& value, std::int64_t fallback, char unit_if_none = 'm') {
  return value ? value->Parsed([&](const std::string& text) { return ParseMebibytes(text, unit_if_none); }) : fallback;
}

std::int64_t MillicoresOf(const std::optional<YamlValue>& request, const std::optional<YamlValue>& cores) {
  const std::optional<YamlValue>& given = request ? request : cores;
  return given ? given->Parsed([](const std::string& text) { return ParseKubernetesQuantity(text, kVcore); }) : kCpu;
}

}  // namespace

std::string SparkRole::Key(std::string_view pattern) const {
  std::string key(pattern);
  RE2::Replace(&key, "ROLE", name_);
  return key;
}

std::optional<YamlValue> SparkRole::Property(std::string_view key) const {
  const std::optional<YamlValue> properties = spec_.Find("sparkConf");
  return properties ? properties->Find(Key(key)) : std::nullopt;
}

std::optional<YamlValue> SparkRole::Setting(std::string_view field, std::string_view property) const {
  const std::optional<YamlValue> value = own_.Find(field);
  return value ? value : Property(property);
}

Labels SparkRole::PropertiesUnder(std::string_view prefix) const {
  const std::string start = Key(prefix);
  Labels found;
  for (const YamlValue& entry : spec_.EntriesOf("sparkConf")) {
    if (entry.key().starts_with(start)) found.emplace(entry.key().substr(start.size()), entry.Text());
  }
  return found;
}

std::int64_t SparkRole::Overhead(std::int64_t heap, const std::optional<YamlValue>& factor, std::int64_t least) const {
  const bool is_jvm = spec_.TextOr("type") != "Python" && spec_.TextOr("type") != "R";
  const double share = factor ? factor->Real() : (is_jvm ? 0.1 : 0.4);
  if (factor && (share < 0 || share > 100)) factor->Fail("the overhead factor should be from 0 to 100");
  return std::max(static_cast<std::int64_t>(static_cast<double>(heap) * share), least);
}

std::int64_t SparkRole::MemoryBesideHeap() const {
  if (name_ != "executor") return 0;
  const std::optional<YamlValue> off_heap = Property("spark.memory.offHeap.enabled");
  return (spec_.TextOr("type") == "Python" ? MebibytesOr(Property("spark.executor.pyspark.memory"), 0) : 0) +
         (off_heap && off_heap->Bool() ? MebibytesOr(Property("spark.memory.offHeap.size"), 0, 'b') : 0);
}

Resources SparkRole::ContainerRequest(ResourceTypes& types) const {
  std::optional<YamlValue> factor = Property("spark.ROLE.memoryOverheadFactor");
  // The operator passes sparkConf after this one field, so here the property wins.
  if (!factor) factor = Property("spark.kubernetes.memoryOverheadFactor");
  if (!factor) factor = spec_.Find("memoryOverheadFactor");
  const std::int64_t heap = MebibytesOr(Setting("memory", "spark.ROLE.memory"), 1024);
  const std::int64_t least = MebibytesOr(Property("spark.ROLE.minMemoryOverhead"), kLeastOverheadMebibytes);
  const std::int64_t overhead =
      MebibytesOr(Setting("memoryOverhead", "spark.ROLE.memoryOverhead"), Overhead(heap, factor, least));
  Resources request = {{kVcore, MillicoresOf(Setting("coreRequest", "spark.kubernetes.ROLE.request.cores"),
                                             Setting("cores", "spark.ROLE.cores"))},
                       {kMemory, (heap + overhead + MemoryBesideHeap()) * kMebibyte}};

  const auto set = [&](const std::string& type, const YamlValue& amount) {
    const std::int64_t count = amount.Integer(0, kMaxPods);
    if (count > 0)
      request.Set(amount.Placing([&] { return types.InternKubernetes(amount.AsName(type, "a resource")); }), count);
  };
  for (const auto& [key, text] : PropertiesUnder("spark.ROLE.resource.")) {
    const std::string resource = key.substr(0, key.find('.'));
    const std::optional<YamlValue> amount = Property("spark.ROLE.resource." + key);
    if (key != resource + ".amount" || !amount) continue;
    const std::optional<YamlValue> vendor = Property("spark.ROLE.resource." + resource + ".vendor");
    if (vendor) {
      set(vendor->Name() + "/" + resource, *amount);
    } else if (amount->Text() != "0") {
      amount->Fail(fmt::format("Spark refuses this without spark.{}.resource.{}.vendor", name_, resource));
    }
  }
  if (const auto gpu = own_.Find("gpu")) set(gpu->Get("name").Name(), gpu->Get("quantity"));
  return request;
}

Resources SparkRole::PlaceholderRequest() const {
  // The operator fills in the field only if the property is missing too.
  const std::int64_t heap = MebibytesOr(own_.Find("memory"), Property("spark.ROLE.memory") ? 0 : 1024);
  const std::int64_t overhead = MebibytesOr(
      own_.Find("memoryOverhead"), Overhead(heap, spec_.Find("memoryOverheadFactor"), kLeastOverheadMebibytes));
  return {{kVcore, MillicoresOf(own_.Find("coreRequest"), own_.Find("cores"))},
          {kMemory, (heap + overhead + MemoryBesideHeap()) * kMebibyte},
          {kPods, 1}};
}

}  // namespace ykchaos
