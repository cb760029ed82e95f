#include "harness/export/export.h"

#include <algorithm>
#include <cctype>
#include <iterator>
#include <set>
#include <string_view>
#include <utility>
#include <variant>

#include <fmt/core.h>

#include "harness/export/limits.h"
#include "harness/export/manifests.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/scenario/step_keys.h"
#include "reports/terminal_report.h"

namespace ykchaos {
namespace {

constexpr const char* kFunctions =
#include "functions_sh.inc"
    ;

constexpr const char* kUsage = R"(
usage: ./reproduce.sh CONTEXT

CONTEXT is the kubectl context of a cluster for tests, with YuniKorn installed without its admission controller.
The script replaces YuniKorn's queue config and restarts it, adds nodes that are only Node objects, and plays the
steps below. At the end it shows the pods, deletes what it made, and puts the config back.
The cluster's own nodes add to root's max. That matters if the bug needs a cluster that is full.)";

// Every line of a user's text stays within the comment.
std::string Comment(std::string_view text) {
  std::string comment;
  for (const std::string_view part : Split(text, '\n')) {
    std::string line(part);
    std::ranges::replace_if(line, [](unsigned char letter) { return std::iscntrl(letter) != 0; }, ' ');
    comment += fmt::format("#{}{}\n", line.empty() ? "" : " ", line);
  }
  return comment;
}

// What can be seen in the API of a call that the scheduler has made.
std::string_view StateAfter(FailPoint call) {
  if (call == FailPoint::kBind) return "bound";
  return call == FailPoint::kDelete ? "deleted" : "any";
}

std::vector<std::string> NamesOfNodes(const NodeGroup& group) {
  std::vector<std::string> names;
  names.reserve(group.count);
  for (int i = 0; i < group.count; ++i) names.push_back(group.NodeName(i));
  return names;
}

class Exporter {
 public:
  explicit Exporter(const Scenario& scenario)
      : scenario_(scenario),
        roster_(scenario.MakeRoster()),
        os_label_(ScenarioText(scenario).find(kOsLabel) == std::string::npos ? OsLabel::kLeftOut : OsLabel::kKept) {}

  std::map<std::string, std::string> Run(const Forecast& forecast) {
    WriteHead(forecast);
    WriteSetUp();
    // A step that waits for the scheduler must be waiting before the others begin.
    for (const bool is_cued : {true, false}) {
      for (step_ = 0; step_ < scenario_.steps.size(); ++step_) {
        if (scenario_.steps[step_].after.has_value() == is_cued) WriteStep(scenario_.steps[step_]);
      }
    }
    // kubectl and the stand-in for the kubelets are slower than ykchaos's own.
    constexpr Duration kAllowance = 10s;
    script_ += fmt::format("\nat_ms {}\nshow_result\n", (forecast.end + kAllowance) / 1s * 1000);
    files_["functions.sh"] = kFunctions;
    files_[kExportScript] = std::move(script_);
    return std::move(files_);
  }

 private:
  template <typename... Values>
  void Command(fmt::format_string<Values...> format, Values&&... values) {
    script_ += indent_ + fmt::format(format, std::forward<Values>(values)...) + "\n";
  }

  // Later steps do not wait for what `write` writes.
  template <typename Write>
  void InBackground(const Write& write) {
    Command("(");
    indent_ += "  ";
    write();
    indent_.resize(indent_.size() - 2);
    Command(") &");
  }

  // Names of files are made of numbers and of names that Kubernetes takes, so they are safe as paths.
  std::string AddFile(const std::string& name, std::string text) {
    files_[name] = std::move(text);
    return ShellWord(name);
  }

  void WriteHead(const Forecast& forecast) {
    script_ = "#!/usr/bin/env bash\n" +
              Comment(scenario_.name + (scenario_.description.empty() ? "" : ": ") + scenario_.description) +
              Comment(kUsage);
    for (const auto& [heading, lines] :
         {std::pair("What to look for:", forecast.signs), {"Not played here:", LeftOutOfExport(scenario_)}}) {
      if (!lines.empty()) script_ += Comment(fmt::format("\n{}", heading));
      for (const std::string& line : lines) script_ += Comment("- " + line);
    }
    script_ += "set -euo pipefail\ncd \"$(dirname \"$0\")\"\nsource ./functions.sh\n";
  }

  void WriteSetUp() {
    script_ += "\n# How much longer than usual the pod $1 takes to stop.\nextra_stop_ms() {\n";
    for (const FaultSpec& fault : scenario_.faults) {
      if (IsPlayedByStandIn(fault))
        Command("  glob={} && [[ $1 == $glob ]] && echo {} && return", ShellWord(fault.objects), fault.delay / 1ms);
    }
    script_ += "  echo 0\n}\n\nset_up \"$@\"\n";
    AddFile("config-0.yaml", ConfigManifest(*scenario_.queues, scenario_.types, 0));
    std::set<std::string> namespaces = {"default"};
    for (const Submit* submit : ActionsOf<Submit>(scenario_)) {
      const Submitter& by = submit->pod.submitter;
      if (namespaces.insert(by.name_space).second)
        Command("make_namespace {} {}", ShellWord(by.name_space),
                AddFile("namespace-" + by.name_space + ".yaml", NamespaceManifest(by, scenario_.types)));
    }
    Create("priority-classes.yaml", PriorityClassesManifest(scenario_));
    std::vector<std::string> nodes;
    for (const NodeGroup& group : scenario_.nodes) std::ranges::move(NamesOfNodes(group), std::back_inserter(nodes));
    Create("nodes.yaml", NodesManifest(roster_, nodes, os_label_));
    for (const AddNodes* added : ActionsOf<AddNodes>(scenario_))
      Command("require_no_nodes {}", Join(NamesOfNodes(added->nodes), " "));
    Command("begin");
  }

  void Create(const std::string& name, std::string manifest) {
    if (!manifest.empty()) Command("kubectl create --filename {}", AddFile(name, std::move(manifest)));
  }

  std::string StepFile(std::string_view what) const { return fmt::format("step-{}-{}.yaml", step_ + 1, what); }

  void WriteStep(const Step& step) {
    script_ += "\n" + Comment(fmt::format("Step {}: {}.", step_ + 1, KindOfStep(step.action).description));
    const auto play = [&] {
      if (step.at > 0s) Command("at_ms {}", step.at / 1ms);
      std::visit([this](const auto& action) { Write(action); }, step.action);
    };
    if (!step.after) {
      play();
      return;
    }
    InBackground([&, cue = *step.after] {
      // The only pods that the scheduler creates are placeholders.
      const std::string glob = cue.call == FailPoint::kCreate && cue.pods == "*" ? "tg-*" : cue.pods;
      Command("await {} {} {}", cue.count, ShellWord(glob), StateAfter(cue.call));
      if (cue.delay > 0s) Command("sleep_ms {}", cue.delay / 1ms);
      play();
    });
  }

  void Write(const Submit& submit) {
    const std::string& name = submit.pod.name;
    const int first = static_cast<int>(roster_.GroupFor(submit.pod).minted);
    const std::vector<std::string> manifests = ManifestsOf(submit, roster_);
    const bool is_one_by_one = submit.ordered && manifests.size() > 1;
    const auto create = [&] {
      if (!is_one_by_one) Create(StepFile(name), Join(manifests, ""));
      for (int i = 0; is_one_by_one && i < submit.count; ++i) {
        if (i > 0) Command("await 1 {} running", ShellWord(fmt::format("{}-{}", name, first + i - 1)));
        Create(StepFile(fmt::format("{}-{}", name, first + i)), manifests[i]);
      }
    };
    if (manifests.empty()) return;
    if (submit.driver.empty() && !is_one_by_one) {
      create();
      return;
    }
    InBackground([&] {
      const std::string driver = ShellWord(submit.driver + "-0");
      if (!submit.driver.empty()) Command("await 1 {} running", driver);
      create();
      if (submit.driver.empty()) return;
      Command("await_end_of {}", driver);
      if (HasController(submit)) Command("kubectl delete --wait=false --filename {}", ShellWord(StepFile(name)));
      if (!HasController(submit)) Command("for_pods {} any delete --wait=false", ShellWord(name + "-[0-9]*"));
    });
  }

  void Write(const ChangePods& change) {
    const std::string glob = ShellWord(change.pods);
    switch (change.how) {
      case ChangePods::How::kDelete:
        Command("for_pods {} any delete --wait=false", glob);
        break;
      case ChangePods::How::kUpdate:
        Command("for_pods {} any patch --type merge --patch {}", glob,
                ShellWord(fmt::format(R"({{"metadata":{{"annotations":{{"ykchaos/updated":"{}"}}}}}})", step_ + 1)));
        break;
      case ChangePods::How::kFinish:
        PatchStatus(glob, R"({"phase":"Succeeded"})");
        break;
      case ChangePods::How::kFail:
        PatchStatus(glob, R"({"phase":"Failed","reason":"Error"})");
        break;
    }
  }

  void PatchStatus(const std::string& glob, std::string_view status) {
    Command("for_pods {} bound patch --subresource status --type merge --patch {}", glob,
            ShellWord(fmt::format(R"({{"status":{}}})", status)));
  }

  void Write(const ChangeNode& change) {
    const std::string node = ShellWord(change.node);
    switch (change.how) {
      case ChangeNode::How::kCordon:
        Command("kubectl cordon {} || true", node);
        break;
      case ChangeNode::How::kUncordon:
        Command("kubectl uncordon {} || true", node);
        break;
      case ChangeNode::How::kDrain:
        Command("drain {}", node);
        break;
      case ChangeNode::How::kRemove:
        Command("power_off {}", node);
        Command("kubectl delete --ignore-not-found node {}", node);
        break;
    }
  }

  void Write(const ResizePods& resize) {
    for (const std::string& patch : ResizePatches(resize.request, scenario_.types))
      Command("for_pods {} any patch --subresource resize --type json --patch {}", ShellWord(resize.pods),
              ShellWord(patch));
  }

  void Write(const Linger& linger) { Command("linger {} {}", ShellWord(linger.pods), linger.wait / 1ms); }

  void Write(const EditNode& edit) {
    const NodePatches patches = ApplyEdit(edit, roster_, os_label_);
    for (const auto& [option, patch] : {std::pair("", patches.of_node), {" --subresource status", patches.of_status}}) {
      if (!patch.empty())
        Command("kubectl patch node {}{} --type json --patch {} || true", ShellWord(edit.node), option,
                ShellWord(patch));
    }
  }

  void Write(const AddNodes& added) {
    Create(StepFile("nodes"), NodesManifest(roster_, NamesOfNodes(added.nodes), os_label_));
  }

  void Write(const Flap& flap) {
    Command("kubectl delete --ignore-not-found node {}", ShellWord(flap.node));
    InBackground([&] {
      Command("sleep_ms {}", flap.down / 1ms);
      Create(StepFile("node"), NodesManifest(roster_, {flap.node}, os_label_));
    });
  }

  void Write(const Reload& reload) {
    ++reloads_;
    Command("write_config {}", AddFile(fmt::format("config-{}.yaml", reloads_),
                                       ConfigManifest(*reload.queues, scenario_.types, reloads_)));
  }

  void Write(const Restart& restart) {
    Command("stop_scheduler");
    InBackground([&] {
      Command("sleep_ms {}", restart.down / 1ms);
      Command("start_scheduler");
    });
  }

  void Write(const Outage& /*outage*/) { Command("echo 'The outage is not played.' >&2"); }

  const Scenario& scenario_;
  Roster roster_;
  OsLabel os_label_;
  std::map<std::string, std::string> files_;
  std::string script_;
  std::string indent_;
  std::size_t step_ = 0;
  std::uint32_t reloads_ = 0;
};

}  // namespace

std::map<std::string, std::string> ExportOf(const Scenario& scenario, const Forecast& forecast) {
  return Exporter(scenario).Run(forecast);
}

}  // namespace ykchaos
