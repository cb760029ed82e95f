#include "harness/virtual/api/watch.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "core/base/text.h"
#include "harness/real/http.h"
#include "harness/virtual/api/api_error.h"

namespace ykchaos {

std::string WatchEvent::Line() const {
  return fmt::format("{{\"type\":\"{}\",\"object\":{}}}\n", type, object->dump());
}

Watch::Watch(const ObjectStore& store, const ResourceKind& kind, const ApiPath& path, UnixTime now)
    : store_(&store),
      kind_(&kind),
      selection_(path),
      allows_bookmarks_(path.Parameter("allowWatchBookmarks") == "true") {
  if (const auto seconds = ParseNumber<std::int32_t>(path.Parameter("timeoutSeconds"))) ends_at_ = now + *seconds * 1s;
  // WatchList: the objects as they are now come first, and a bookmark says that they are complete.
  const bool is_watch_list = path.Parameter("sendInitialEvents") == "true";
  if (is_watch_list && path.Parameter("resourceVersionMatch") != "NotOlderThan")
    throw ApiRefusal(422, "sendInitialEvents requires setting resourceVersionMatch to NotOlderThan");
  seen_version_ = ParseNumber<std::uint64_t>(path.Parameter("resourceVersion")).value_or(0);
  if (seen_version_ > 0 && !is_watch_list) return;
  seen_version_ = store.version();
  for (const auto& [key, object] : store.TableOf(kind).objects) {
    if (selection_.Has(*object)) initial_events_.push_back({"ADDED", object, true});
  }
  if (is_watch_list && allows_bookmarks_) initial_events_.push_back(Bookmark(true));
}

WatchEvent Watch::Bookmark(bool ends_initial_events) const {
  nlohmann::json object = {{"kind", kind_->kind}, {"apiVersion", kind_->api_version}};
  object["metadata"]["resourceVersion"] = std::to_string(seen_version_);
  if (ends_initial_events) object["metadata"]["annotations"]["k8s.io/initial-events-end"] = "true";
  return {"BOOKMARK", std::make_shared<const nlohmann::json>(std::move(object))};
}

void Watch::AddChanges(std::vector<WatchEvent>& events) {
  const ObjectStore::Table& table = store_->TableOf(*kind_);
  if (seen_version_ < table.forgotten) {
    const HttpReply expired = FailureReply(410, fmt::format("too old resource version: {}", seen_version_));
    events.push_back({"ERROR", std::make_shared<const nlohmann::json>(nlohmann::json::parse(expired.body))});
    has_ended_ = true;
    return;
  }
  auto change = std::ranges::upper_bound(table.changes, seen_version_, {}, &ObjectStore::Change::version);
  for (; change != table.changes.end(); ++change) {
    const bool was_selected = change->before != nullptr && selection_.Has(*change->before);
    const bool is_selected = !change->is_removal && selection_.Has(*change->after);
    if (is_selected) {
      events.push_back({was_selected ? "MODIFIED" : "ADDED", change->after});
    } else if (was_selected) {
      // An object that leaves the selection is shown as it last was, with the version of its leaving.
      nlohmann::json last = *change->before;
      last["metadata"]["resourceVersion"] = std::to_string(change->version);
      events.push_back({"DELETED", std::make_shared<const nlohmann::json>(std::move(last))});
    }
  }
  seen_version_ = store_->version();
}

std::vector<WatchEvent> Watch::TakeEvents(UnixTime now) {
  std::vector<WatchEvent> events = std::exchange(initial_events_, {});
  if (!has_ended_ && seen_version_ < store_->version()) AddChanges(events);
  if (!has_ended_ && now >= ends_at_) {
    if (allows_bookmarks_) events.push_back(Bookmark(false));
    has_ended_ = true;
  }
  return events;
}

}  // namespace ykchaos
