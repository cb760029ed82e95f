#include "harness/scenario/pod_template.h"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include <re2/re2.h>

#include "core/model/quantity.h"
#include "harness/scenario/scenario_fields.h"

namespace ykchaos {
namespace {

class TemplateReader {
 public:
  TemplateReader(const PodTemplate& pod, ManifestContext& context)
      : source_(pod), spec_(pod.spec), context_(context), pod_(context.usual) {}

  PodSpec Read() {
    pod_.name = source_.name;
    pod_.request = Request();
    ReadOwner();
    ReadPriority();
    pod_.selector = ReadLabels(spec_, "nodeSelector");
    pod_.tolerations = TolerationsOf(spec_);
    if (const auto grace = spec_.Find("terminationGracePeriodSeconds"); grace && pod_.grace == 0s)
      pod_.grace = 1s * grace->Integer(0, kMaxScenarioTime / 1s);
    if (!pod_.duration) pod_.duration = SleepTime();
    ReadGang();
    NameWhatIsNotModelled();
    return pod_;
  }

 private:
  Resources Amounts(const std::optional<YamlValue>& map) const {
    Resources amounts;
    for (const YamlValue& entry : map ? map->Entries() : std::vector<YamlValue>()) {
      const ResourceType type = entry.Placing([&] { return context_.scenario.types.InternKubernetes(entry.key()); });
      if (!entry.IsNull() && type != kPods)
        amounts.Set(type, entry.Parsed([&](const std::string& text) { return ParseKubernetesQuantity(text, type); }));
    }
    return amounts;
  }

  // The API server takes a limit for the request where there is none.
  Resources RequestOf(const YamlValue& owner) const {
    Resources request = Amounts(owner.FindAt({"resources", "limits"}));
    const Resources requested = Amounts(owner.FindAt({"resources", "requests"}));
    for (const ResourceType type : requested.types()) request.Set(type, requested[type]);
    return request;
  }

  Resources Request() const {
    Resources request = source_.unlisted_container;
    for (const YamlValue& container : spec_.ItemsOf(source_.containers_key)) request += RequestOf(container);
    // Init containers run one by one, beside those before them that keep running.
    Resources sidecars;
    Resources at_start;
    for (const YamlValue& container : spec_.ItemsOf("initContainers")) {
      at_start.RaiseTo(sidecars + RequestOf(container));
      if (container.TextOr("restartPolicy") == "Always") sidecars += RequestOf(container);
    }
    (request += sidecars).RaiseTo(at_start);
    const Resources of_pod = Amounts(spec_.FindAt({"resources", "requests"}));
    for (const ResourceType type : of_pod.types()) request.Set(type, of_pod[type]);
    return request + Amounts(spec_.Find("overhead")) + Resources{{kPods, 1}};
  }

  // `other_label` is the older, unprefixed way to say it.
  std::string Tag(const std::string& key, const char* other_label = "") const {
    const std::string full = "yunikorn.apache.org/" + key;
    for (const auto& [tags, name] : {std::pair(&source_.labels, full.c_str()),
                                     {&source_.annotations, full.c_str()},
                                     {&source_.labels, other_label}}) {
      if (const auto found = tags->find(name); found != tags->end() && !found->second.empty()) return found->second;
    }
    return "";
  }

  // An annotation's value is JSON.
  YamlValue Json(const std::string& key, std::deque<YamlFile>& files) const {
    return YamlValue::Only(
        files.emplace_back(Tag(key), fmt::format("{}:{} (the annotation {})", spec_.file(), spec_.line(), key)),
        "the annotation");
  }

  void ReadOwner() {
    if (!source_.name_space.empty()) pod_.submitter.name_space = AsName(source_.name_space, "the namespace", spec_);
    pod_.app = Tag("app-id", "applicationId");
    if (pod_.app.empty()) pod_.app = Tag("app-id", "spark-app-selector");
    if (pod_.app.empty()) pod_.app = fmt::format("yunikorn-{}-autogen", pod_.submitter.name_space);
    pod_.app = AsName(pod_.app, "the application's id", spec_);
    pod_.queue = Trim(Tag("queue", "queue"));
    if (const std::string user = Tag("username"); !user.empty()) pod_.submitter.user = AsName(user, "the user", spec_);
    if (Tag("user.info").empty()) return;
    std::deque<YamlFile> files;
    const YamlValue info = Json("user.info", files);
    pod_.submitter.user = ReadName(info.Get("user"));
    const std::optional<YamlValue> groups = info.Find("groups");
    pod_.submitter.groups = groups ? groups->Texts() : std::vector<std::string>();
  }

  void ReadPriority() {
    const auto found = context_.classes.find(spec_.TextOr("priorityClassName"));
    if (found == context_.classes.end())
      spec_.Get("priorityClassName")
          .Fail(fmt::format("no apply of this scenario has the PriorityClass '{:.80}'",
                            spec_.TextOr("priorityClassName")));
    const PriorityClass& of_class = found->second;
    pod_.priority = of_class.value;
    if (const auto priority = spec_.Find("priority")) pod_.priority = ReadPriorityValue(*priority);
    pod_.may_preempt = of_class.may_preempt && spec_.TextOr("preemptionPolicy") != "Never";
    const std::string allowed = Tag("allow-preemption");
    pod_.preemptible = allowed == "true" || (allowed != "false" && of_class.preemptible);
  }

  static Tolerations TolerationsOf(const YamlValue& owner) {
    Tolerations tolerations;
    for (const YamlValue& item : owner.ItemsOf("tolerations")) {
      Toleration toleration = {item.TextOr("key"), std::nullopt, kTaintEffects.Find(item.TextOr("effect"))};
      if (item.TextOr("operator") != "Exists") toleration.value = item.TextOr("value");
      tolerations.insert(toleration);
    }
    return tolerations;
  }

  // Examples and tests mostly run `sleep N`, which says how long they take.
  std::optional<Duration> SleepTime() const {
    const std::vector<YamlValue> containers = spec_.ItemsOf("containers");
    if (containers.size() != 1) return std::nullopt;
    std::string command;
    for (const char* part : {"command", "args"}) {
      for (const YamlValue& word : containers[0].ItemsOf(part)) command += word.Text() + " ";
    }
    int seconds = 0;
    if (!RE2::FullMatch(command, R"((?:(?:/\w+/)?(?:ba)?sh -c )?(?:/\w+/)?sleep (\d{1,6})s?\s*)", &seconds))
      return std::nullopt;
    return 1s * seconds;
  }

  Gang ReadTaskGroups() const {
    Gang gang;
    std::deque<YamlFile> files;
    for (const YamlValue& item : Json("task-groups", files).Items()) {
      gang.groups.push_back({ReadName(item.Get("name")), static_cast<int>(item.Get("minMember").Integer(1, kMaxPods)),
                             Amounts(item.Find("minResource")) + Resources{{kPods, 1}},
                             ReadLabels(item, "nodeSelector"), TolerationsOf(item)});
      for (const char* key : {"affinity", "topologySpreadConstraints"}) {
        if (const auto value = item.Find(key); value && !value->Children().empty())
          context_.NotModelled(spec_, fmt::format("the {} of the task group {}", key, item.TextOr("name")));
      }
    }
    ApplyGangParameters(Tag("schedulingPolicyParameters"), gang);
    return gang;
  }

  void ReadGang() {
    if (!Tag("task-groups").empty()) context_.gangs.try_emplace(pod_.app, ReadTaskGroups());
    const auto gang = context_.gangs.find(pod_.app);
    if (gang == context_.gangs.end()) return;
    if (gang->second.FindGroup(Tag("task-group-name")) != kNoTaskGroup) {
      pod_.task_group = Tag("task-group-name");
      pod_.gang = gang->second;
    } else if (!Tag("task-groups").empty()) {
      context_.NotModelled(spec_,
                           fmt::format("the task groups of {}, since its task-group-name is none of them", pod_.name));
    }
  }

  void NameWhatIsNotModelled() const {
    for (const char* key : {"affinity", "topologySpreadConstraints", "schedulingGates", "resourceClaims",
                            "runtimeClassName", "activeDeadlineSeconds", "template"}) {
      if (const auto value = spec_.Find(key); value && (value->IsScalar() || !value->Children().empty()))
        context_.NotModelled(*value, fmt::format("the {} of {}", key, pod_.name));
    }
    for (const YamlValue& volume : spec_.ItemsOf("volumes")) {
      if (volume.Has("persistentVolumeClaim") || volume.Has("ephemeral"))
        context_.NotModelled(volume, "the volume claim of " + pod_.name);
    }
    for (const YamlValue& container : spec_.ItemsOf(source_.containers_key)) {
      for (const YamlValue& port : container.ItemsOf("ports")) {
        if (port.Find("hostPort") || FlagOr(spec_, "hostNetwork", false))
          context_.NotModelled(port, "the host port of " + pod_.name);
      }
    }
  }

  const PodTemplate& source_;
  const YamlValue& spec_;
  ManifestContext& context_;
  PodSpec pod_;
};

}  // namespace

PodTemplate TemplateOf(const YamlValue& spec, const std::optional<YamlValue>& metadata, const std::string& name,
                       const std::string& name_space) {
  if (!metadata) return {spec, name, name_space};
  return {spec, name, name_space, ReadLabels(*metadata, "labels"), ReadLabels(*metadata, "annotations")};
}

PodSpec ReadPodTemplate(const PodTemplate& pod, ManifestContext& context) {
  return TemplateReader(pod, context).Read();
}

}  // namespace ykchaos
