#include "harness/cli/build_choice.h"

#include <filesystem>
#include <system_error>

#include <fmt/core.h>

#include "core/base/text_file.h"
#include "core/base/yaml_value.h"
#include "harness/known/known_findings.h"
#include "reports/terminal_report.h"

namespace ykchaos {
namespace {

constexpr int kProfileVersion = 1;

// A defect's ticket names its fix too.
Fix ParseFix(const std::string& name) {
  const std::optional<Fix> fix = FixCalled(Trim(name));
  return fix ? *fix : kFixes.Parse(Trim(name));
}

FixSet ReadProfileFile(const std::string& path) {
  const YamlFile file(ReadTextFile(path), path);
  const YamlValue yaml = YamlValue::Only(file, "a profile");
  RequireVersion(yaml, "profile", kProfileVersion);
  yaml.AllowKeys({"version", "fixes"});
  FixSet fixes;
  for (const YamlValue& fix : yaml.ItemsOf("fixes")) fixes.Add(fix.Parsed(ParseFix));
  return fixes;
}

}  // namespace

BuildChoice::BuildChoice(const Arguments& arguments) {
  if (const std::string& profile = arguments.profile; !profile.empty()) {
    std::error_code ignored;
    const bool is_file =
        !kProfiles.Find(profile) && (std::filesystem::exists(profile, ignored) || profile.ends_with(".yaml") ||
                                     profile.find('/') != std::string::npos);
    profile_ = is_file ? Profile::kRelease : kProfiles.Parse(profile);
    if (is_file) fixes_ = ReadProfileFile(profile);
    options_ = " --profile " + ShellWord(profile);
  }
  for (const std::string& fix : arguments.fixes) {
    fixes_.Add(ParseFix(fix));
    options_ += " --fix " + fix;
  }
}

Build BuildChoice::For(const Scenario& scenario, TargetKind target) const {
  return target == TargetKind::kSim ? Build::For(scenario, profile_, fixes_)
                                    : Build{profile_.value_or(Profile::kRelease), fixes_};
}

FixSet BuildChoice::Undeclared(const Scenario& scenario) const {
  return For(scenario, TargetKind::kSim).AllFixes() - For(scenario, TargetKind::kLive).AllFixes();
}

std::string ProfileFileText(FixSet fixes) {
  std::string text = fmt::format(
      "# The fixes that a YuniKorn binary has, for ykchaos's --profile.\nversion: {}\nfixes:\n", kProfileVersion);
  for (const std::string& name : fixes.Names()) text += "- " + name + "\n";
  return text;
}

}  // namespace ykchaos
