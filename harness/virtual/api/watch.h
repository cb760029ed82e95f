// The API server's side of one watch.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "harness/stage/clock.h"
#include "harness/virtual/api/object_store.h"
#include "harness/virtual/api/selection.h"

namespace ykchaos {

struct WatchEvent {
  // As it goes on the wire.
  std::string Line() const;

  std::string_view type;
  StoredObject object;
  // It stands for an object that existed when the watch began.
  bool is_initial = false;
};

class Watch {
 public:
  // Throws ApiRefusal or UnknownCall.
  Watch(const ObjectStore& store, const ResourceKind& kind, const ApiPath& path, UnixTime now);

  // Those that have come about since the last call.
  std::vector<WatchEvent> TakeEvents(UnixTime now);
  bool HasEnded() const { return has_ended_; }
  // The client asks for an end after some minutes, and then watches again.
  UnixTime ends_at() const { return ends_at_; }

 private:
  void AddChanges(std::vector<WatchEvent>& events);
  WatchEvent Bookmark(bool ends_initial_events) const;

  const ObjectStore* store_;
  const ResourceKind* kind_;
  Selection selection_;
  bool allows_bookmarks_;
  UnixTime ends_at_ = UnixTime::max();
  std::uint64_t seen_version_ = 0;
  std::vector<WatchEvent> initial_events_;
  bool has_ended_ = false;
};

}  // namespace ykchaos
