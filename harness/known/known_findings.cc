#include "harness/known/known_findings.h"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "core/base/yaml_value.h"
#include "core/base/yaml_writer.h"

namespace ykchaos {
namespace {

constexpr int kKnownVersion = 2;

// "1.9.0" and "v1.9.0+dirty" give 1, 9 and 0. The name of a branch gives nothing, and nor does Go's
// "0.0.0-DATE-COMMIT".
std::vector<int> NumbersOfRelease(std::string_view release) {
  if (release.starts_with('v')) release.remove_prefix(1);
  if (release.starts_with("0.0.0")) return {};
  std::vector<int> numbers;
  for (const std::string_view part : Split(release.substr(0, release.find_first_of("+-")), '.')) {
    const std::optional<int> number = ParseNumber<int>(part);
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

// One item may be written without the brackets of a list.
std::vector<YamlValue> OneOrMore(const YamlValue& yaml, std::string_view key) {
  const std::optional<YamlValue> value = yaml.Find(key);
  return value && value->IsScalar() ? std::vector{*value} : yaml.ItemsOf(key);
}

std::vector<std::string> NamesUnder(const YamlValue& yaml, std::string_view key) {
  std::vector<std::string> names;
  for (const YamlValue& item : OneOrMore(yaml, key)) names.push_back(item.Name());
  return names;
}

std::string ProseUnder(const YamlValue& yaml, std::string_view key) { return std::string(Trim(yaml.TextOr(key))); }

std::string TicketImpliedBy(const std::string& id) { return id.starts_with("YUNIKORN-") ? id : ""; }

Rule ReadRule(const YamlValue& yaml) {
  return yaml.Parsed([](const std::string& name) { return kRules.Parse(Trim(name)); });
}

Sign ReadSign(const YamlValue& yaml) {
  yaml.AllowKeys({"rules", "log", "notInLog", "behindSlowCall"});
  Sign sign;
  for (const YamlValue& rule : OneOrMore(yaml, "rules")) sign.rules.push_back(ReadRule(rule));
  for (const YamlValue& line : OneOrMore(yaml, "log")) sign.log.emplace_back(Trim(line.Text()));
  for (const YamlValue& line : OneOrMore(yaml, "notInLog")) {
    if (sign.not_in_log.emplace_back(Trim(line.Text())).empty()) line.Fail("an empty pattern is in every log");
  }
  if (const std::optional<YamlValue> behind = yaml.Find("behindSlowCall")) sign.behind_slow_call = behind->Bool();
  const bool has_no_trace = sign.log.empty() && !sign.behind_slow_call;
  if (sign.rules.empty() || has_no_trace || std::ranges::any_of(sign.log, &std::string::empty))
    yaml.Fail(
        "a sign needs the `rules` that the defect breaks, and the text of its lines under `log`, or `behindSlowCall`");
  return sign;
}

Defect ReadDefect(const YamlValue& yaml) {
  yaml.AllowKeys(
      {"id", "ticket", "title", "harm", "severity", "releases", "fixedIn", "scenario", "findings", "signs", "meant"});
  Defect defect = {.id = yaml.Get("id").Name(),
                   .ticket = ProseUnder(yaml, "ticket"),
                   .title = std::string(Trim(yaml.Get("title").Text())),
                   .harm = ProseUnder(yaml, "harm"),
                   .releases = NamesUnder(yaml, "releases"),
                   .fixed_in = ProseUnder(yaml, "fixedIn"),
                   .scenario = ProseUnder(yaml, "scenario"),
                   .findings = NamesUnder(yaml, "findings"),
                   .meant = ProseUnder(yaml, "meant")};
  for (const YamlValue& sign : yaml.ItemsOf("signs")) defect.signs.push_back(ReadSign(sign));
  if (defect.ticket.empty()) defect.ticket = TicketImpliedBy(defect.id);
  if (const std::optional<YamlValue> severity = yaml.Find("severity"))
    defect.severity = severity->Parsed([](const std::string& name) { return kSeverities.Parse(Lower(Trim(name))); });
  return defect;
}

Acceptance ReadAcceptance(const YamlValue& yaml) {
  if (!yaml.Has("rule")) {
    yaml.AllowKeys({"finding", "reason"});
    Acceptance acceptance = {yaml.Get("finding").Name(), ProseUnder(yaml, "reason")};
    if (acceptance.reason.empty()) yaml.Fail(fmt::format("give the reason for accepting {}", acceptance.finding));
    return acceptance;
  }
  yaml.AllowKeys({"rule", "cure", "note", "reason"});
  const Rule rule = ReadRule(yaml.Get("rule"));
  FixSet cure;
  for (const YamlValue& fix : OneOrMore(yaml, "cure"))
    cure.Add(fix.Parsed([](const std::string& name) { return kFixes.Parse(Trim(name)); }));
  return {fmt::format("{}-{}", kRules[rule], cure.empty() ? "unexplained" : Join(cure.Names(), "-")),
          ProseUnder(yaml, yaml.Has("reason") ? "reason" : "note"), rule, cure};
}

KnownFindings ReadEntries(const std::string& text, const std::string& file) {
  const YamlFile document(text, file);
  const YamlValue yaml = YamlValue::Only(document, "a list of known findings");
  RequireVersion(yaml, "known-findings", kKnownVersion);
  if (yaml.Has("steps") || yaml.Has("probes"))
    yaml.Fail("this is no list of known findings; give the known.yaml that explore wrote beside it");
  // The verdict on a config reads `guarantees`.
  yaml.AllowKeys({"version", "defects", "findings", "guarantees"});
  KnownFindings known;
  std::set<std::string> ids;
  for (const YamlValue& item : yaml.ItemsOf("defects")) {
    known.defects.push_back(ReadDefect(item));
    if (!ids.insert(known.defects.back().id).second)
      item.Fail(fmt::format("there is already a defect with the id {}", known.defects.back().id));
  }
  for (const YamlValue& item : yaml.ItemsOf("findings")) known.accepted.push_back(ReadAcceptance(item));
  return known;
}

void Write(const Defect& defect, YamlWriter& out) {
  out.Field("id", defect.id);
  out.FieldUnless("ticket", defect.ticket, TicketImpliedBy(defect.id));
  out.Field("title", defect.title);
  out.FieldUnless("harm", defect.harm, "");
  out.Field("severity", kSeverities[defect.severity]);
  out.List("releases", defect.releases);
  out.FieldUnless("fixedIn", defect.fixed_in, "");
  out.FieldUnless("scenario", defect.scenario, "");
  out.List("findings", defect.findings);
  out.List("signs", YamlWriter::Style::kBlock, defect.signs, [&](const Sign& sign) {
    out.Map("", YamlWriter::Style::kBlock, [&] {
      out.List("rules", RuleNames(sign.rules));
      out.List("log", sign.log);
      out.List("notInLog", sign.not_in_log);
      out.FieldUnless("behindSlowCall", sign.behind_slow_call, false);
    });
  });
  out.FieldUnless("meant", defect.meant, "");
}

void Write(const Acceptance& acceptance, YamlWriter& out) {
  if (acceptance.rule) {
    out.Field("rule", kRules[*acceptance.rule]);
    out.List("cure", acceptance.cure.Names());
  } else {
    out.Field("finding", acceptance.finding);
  }
  out.FieldUnless("reason", acceptance.reason, "");
}

}  // namespace

bool Defect::IsFixedBy(std::string_view release) const {
  const std::vector<int> first_without = NumbersOfRelease(fixed_in);
  const std::vector<int> tested = NumbersOfRelease(release);
  return !first_without.empty() && (tested.empty() || tested >= first_without);
}

void KnownFindings::Add(const KnownFindings& other) {
  for (const Defect& defect : other.defects) {
    if (std::ranges::count(defects, defect.id, &Defect::id) == 0) defects.push_back(defect);
  }
  for (const Acceptance& acceptance : other.accepted) {
    if (std::ranges::count(accepted, acceptance) == 0) accepted.push_back(acceptance);
  }
  if (release.empty()) release = other.release;
}

std::vector<const Defect*> KnownFindings::AllDefects() const {
  std::vector<const Defect*> all;
  all.reserve(defects.size() + ShippedDefects().size());
  for (const Defect& defect : defects) all.push_back(&defect);
  for (const Defect& defect : ShippedDefects()) {
    if (std::ranges::count(defects, defect.id, &Defect::id) == 0) all.push_back(&defect);
  }
  return all;
}

const Defect* KnownFindings::DefectCalled(std::string_view name) const {
  const std::vector<const Defect*> all = AllDefects();
  for (const auto key : {&Defect::id, &Defect::ticket}) {
    const auto found = std::ranges::find(all, name, key);
    if (found != all.end() && !name.empty()) return *found;
  }
  return nullptr;
}

const Defect* KnownFindings::DefectFoundAs(const std::string& finding) const {
  const Defect* fixed = nullptr;
  for (const Defect* defect : AllDefects()) {
    const auto matches = [&](const std::string& glob) { return GlobMatches(glob, finding); };
    if (defect->id != finding && std::ranges::none_of(defect->findings, matches)) continue;
    if (!defect->IsFixedBy(release)) return defect;
    fixed = defect;
  }
  return fixed;
}

const Acceptance* KnownFindings::AcceptanceOf(const std::string& finding) const {
  const auto found =
      std::ranges::find_if(accepted, [&](const Acceptance& entry) { return GlobMatches(entry.finding, finding); });
  return found == accepted.end() ? nullptr : &*found;
}

const std::vector<Defect>& ShippedDefects() {
  constexpr const char* kText =
#include "shipped_defects.inc"
      ;
  static const std::vector<Defect> kDefects = ReadEntries(kText, "ci/known-findings.yaml").defects;
  return kDefects;
}

std::optional<Fix> FixCalled(std::string_view name) {
  if (const std::optional<Fix> fix = kFixes.Find(name)) return fix;
  const KnownFindings shipped;
  const Defect* defect = shipped.DefectCalled(name);
  return defect == nullptr ? std::nullopt : kFixes.Find(defect->id);
}

KnownFindings ReadKnownFindings(const std::string& text, const std::string& file) {
  KnownFindings known = ReadEntries(text, file);
  // A user may have begun with a copy of our file.
  std::erase_if(known.defects, [](const Defect& defect) { return std::ranges::count(ShippedDefects(), defect) > 0; });
  return known;
}

std::string KnownFindingsText(const KnownFindings& known) {
  YamlWriter out;
  const auto write = [&](const auto& entry) { out.Map("", YamlWriter::Style::kBlock, [&] { Write(entry, out); }); };
  out.Map("", YamlWriter::Style::kBlock, [&] {
    out.Field("version", kKnownVersion);
    out.List("defects", YamlWriter::Style::kBlock, known.defects, write);
    out.List("findings", YamlWriter::Style::kBlock, known.accepted, write);
    if (known.accepted.empty()) out.EmptyList("findings");
  });
  return "# Accepted findings, for the --known of ykchaos. They add to the defects that it ships.\n" + out.Text();
}

}  // namespace ykchaos
