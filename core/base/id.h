// Dense, typed ids, and a vector indexed by them.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

namespace ykchaos {

// Distinct tags turn passing a NodeId for a PodId into a compile error. The default value means "none".
template <typename Tag>
struct Id {
  static constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

  constexpr Id() = default;
  constexpr explicit Id(std::size_t index) : value(static_cast<std::uint32_t>(index)) {}

  constexpr explicit operator bool() const { return value != kNone; }
  friend constexpr auto operator<=>(Id, Id) = default;

  std::uint32_t value = kNone;
};

using AppId = Id<struct AppTag>;
using AskId = Id<struct AskTag>;
// Node ids are minted in name order, so comparing two ids compares their names.
using NodeId = Id<struct NodeTag>;
using PodId = Id<struct PodTag>;
using QueueId = Id<struct QueueTag>;

// The ids below a bound, for range-for.
template <typename Key>
class IdRange {
 public:
  struct Iterator {
    Key operator*() const { return Key(index); }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
    std::size_t index;
  };

  explicit IdRange(std::size_t size) : size_(size) {}
  Iterator begin() const { return {0}; }
  Iterator end() const { return {size_}; }

 private:
  std::size_t size_;
};

template <typename Key, typename Value>
class IdVector {
 public:
  IdVector() = default;
  explicit IdVector(std::size_t size) : values_(size) {}

  Value& operator[](Key key) { return values_[key.value]; }
  const Value& operator[](Key key) const { return values_[key.value]; }
  bool Contains(Key key) const { return key.value < values_.size(); }

  // Grows to hold `key`, which invalidates references.
  Value& Ensure(Key key) {
    if (!Contains(key)) values_.resize(std::size_t{key.value} + 1);
    return values_[key.value];
  }

  Key Add(Value value) {
    values_.push_back(std::move(value));
    return Key(values_.size() - 1);
  }

  bool operator==(const IdVector&) const = default;
  void reserve(std::size_t size) { values_.reserve(size); }
  std::size_t size() const { return values_.size(); }
  IdRange<Key> ids() const { return IdRange<Key>(values_.size()); }
  auto begin() { return values_.begin(); }
  auto end() { return values_.end(); }
  auto begin() const { return values_.begin(); }
  auto end() const { return values_.end(); }

 private:
  std::vector<Value> values_;
};

}  // namespace ykchaos
