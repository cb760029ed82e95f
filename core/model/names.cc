#include "core/model/names.h"

#include <algorithm>
#include <cctype>

#include <re2/re2.h>

#include "core/base/text.h"

namespace ykchaos {
namespace {

bool MadeOf(std::string_view name, std::string_view punctuation) {
  return !name.empty() && std::ranges::all_of(name, [&](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || punctuation.find(letter) != std::string_view::npos;
  });
}

bool IsIdentifier(std::string_view name, std::string_view punctuation) {
  return MadeOf(name, punctuation) && (name[0] == '_' || std::isalpha(static_cast<unsigned char>(name[0])) != 0);
}

bool FilterListHas(const std::vector<std::string>& list, const std::string& name) {
  // RE2 is the dialect of Go's regexp package.
  if (list.size() == 1 && IsFilterRegex(list[0])) return RE2::PartialMatch(name, list[0]);
  return std::ranges::find(list, name) != list.end();
}

bool AclListHas(std::string_view list, const std::string& name) {
  const std::vector<std::string_view> names = Split(list, ',');
  return list == "*" || std::ranges::find(names, name) != names.end();
}

}  // namespace

bool IsQueueName(std::string_view name) { return name.size() <= 64 && MadeOf(name, "_:#/@-"); }

bool IsUserName(std::string_view name) {
  if (name.ends_with('$')) name.remove_suffix(1);
  return IsIdentifier(name, ":#/_.@-");
}

bool IsGroupName(std::string_view name) { return IsIdentifier(name, ":_.-"); }

bool IsRuleName(std::string_view name) { return IsIdentifier(name, "_"); }

bool IsFilterRegex(const std::string& entry) {
  return entry.find_first_of("^$*+?()[{}|") != std::string::npos && RE2(entry, RE2::Quiet).ok();
}

bool FilterAllows(const PlacementFilter& filter, const Submitter& submitter) {
  const bool matches = (filter.users.empty() && filter.groups.empty()) || FilterListHas(filter.users, submitter.user) ||
                       std::ranges::any_of(submitter.EffectiveGroups(), [&](const std::string& group) {
                         return FilterListHas(filter.groups, group);
                       });
  return matches != (filter.type == "deny");
}

bool AclAllows(std::string_view acl, const Submitter& submitter) {
  if (acl.empty()) return false;
  if (Trim(acl) == "*") return true;
  const std::vector<std::string_view> fields = Split(acl, ' ');
  if (AclListHas(fields[0], submitter.user)) return true;
  return fields.size() > 1 && std::ranges::any_of(submitter.EffectiveGroups(), [&](const std::string& group) {
           return AclListHas(fields[1], group);
         });
}

}  // namespace ykchaos
