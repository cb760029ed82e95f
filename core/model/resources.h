// Amounts of up to 16 resource types. A missing type and a type set to 0 are different things.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <utility>

namespace ykchaos {

// An index into a ResourceTypes table. The first three are the same in every table.
using ResourceType = unsigned;
inline constexpr ResourceType kVcore = 0;
inline constexpr ResourceType kMemory = 1;
inline constexpr ResourceType kPods = 2;
inline constexpr std::size_t kMaxResourceTypes = 16;

inline constexpr std::int64_t kCpu = 1000;
inline constexpr std::int64_t kMebibyte = std::int64_t{1} << 20;
inline constexpr std::int64_t kGibibyte = std::int64_t{1} << 30;

// What people count a type in.
constexpr std::int64_t UnitOf(ResourceType type) {
  if (type == kVcore) return kCpu;
  return type == kMemory ? kGibibyte : 1;
}

class TypeSet {
 public:
  struct Iterator {
    ResourceType operator*() const { return static_cast<ResourceType>(std::countr_zero(rest)); }
    void operator++() { rest &= rest - 1; }
    bool operator==(const Iterator&) const = default;
    unsigned rest;
  };

  constexpr TypeSet() = default;

  bool Has(ResourceType type) const { return ((bits_ >> type) & 1U) != 0; }
  void Add(ResourceType type) { bits_ |= 1U << type; }
  void Remove(ResourceType type) { bits_ &= ~(1U << type); }
  bool empty() const { return bits_ == 0; }
  int size() const { return std::popcount(bits_); }
  Iterator begin() const { return {bits_}; }
  static Iterator end() { return {0}; }

  friend TypeSet operator&(TypeSet left, TypeSet right) { return TypeSet(left.bits_ & right.bits_); }
  friend TypeSet operator|(TypeSet left, TypeSet right) { return TypeSet(left.bits_ | right.bits_); }
  bool operator==(const TypeSet&) const = default;

 private:
  explicit TypeSet(unsigned bits) : bits_(bits) {}
  unsigned bits_ = 0;
};

// Sums saturate. Reading a missing type gives 0.
class Resources {
 public:
  constexpr Resources() = default;
  Resources(std::initializer_list<std::pair<ResourceType, std::int64_t>> amounts) {
    for (const auto& [type, amount] : amounts) Set(type, amount);
  }

  std::int64_t operator[](ResourceType type) const { return amounts_[type]; }
  TypeSet types() const { return types_; }
  bool Has(ResourceType type) const { return types_.Has(type); }
  bool empty() const { return types_.empty(); }

  void Set(ResourceType type, std::int64_t amount) {
    types_.Add(type);
    amounts_[type] = amount;
  }
  void Erase(ResourceType type) {
    types_.Remove(type);
    amounts_[type] = 0;
  }

  TypeSet PositiveTypes() const {
    return TypesWhere([](std::int64_t amount) { return amount > 0; });
  }
  TypeSet NegativeTypes() const {
    return TypesWhere([](std::int64_t amount) { return amount < 0; });
  }
  bool IsZero() const { return (PositiveTypes() | NegativeTypes()).empty(); }

  // Drops the types that are 0.
  Resources& Prune() {
    types_ = TypesWhere([](std::int64_t amount) { return amount != 0; });
    return *this;
  }

  Resources& operator+=(const Resources& other) {
    types_ = types_ | other.types_;
    return AddOnOwnTypes(other);
  }
  Resources& operator-=(const Resources& other) {
    types_ = types_ | other.types_;
    return SubtractOnOwnTypes(other);
  }
  friend Resources operator+(Resources left, const Resources& right) { return left += right; }
  friend Resources operator-(Resources left, const Resources& right) { return left -= right; }

  // These two ignore the types that only `other` has, as a limit does.
  Resources& AddOnOwnTypes(const Resources& other) {
    for (const ResourceType type : types_& other.types_) {
      if (__builtin_add_overflow(amounts_[type], other[type], &amounts_[type])) amounts_[type] = Bound(other[type] > 0);
    }
    return *this;
  }
  Resources& SubtractOnOwnTypes(const Resources& other) {
    for (const ResourceType type : types_& other.types_) {
      if (__builtin_sub_overflow(amounts_[type], other[type], &amounts_[type])) amounts_[type] = Bound(other[type] < 0);
    }
    return *this;
  }

  // Lowers each type to `other`'s amount, and takes the types that only `other` has.
  Resources& LowerTo(const Resources& other) {
    for (const ResourceType type : other.types_) {
      if (!Has(type) || other[type] < amounts_[type]) Set(type, other[type]);
    }
    return *this;
  }

  // Raises each type to `other`'s amount. A missing type counts as 0.
  Resources& RaiseTo(const Resources& other) {
    for (const ResourceType type : other.types_) Set(type, std::max(amounts_[type], other[type]));
    return *this;
  }

  // A type that `limit` lacks counts as 0, and so does a negative one.
  bool FitsStrict(const Resources& limit) const { return FitsOn(types_, limit, 0); }
  // A type that `limit` lacks is unlimited. A negative one counts as 0.
  bool FitsOpen(const Resources& limit) const { return FitsOn(types_ & limit.types_, limit, 0); }
  // A type that `limit` lacks is unlimited. A negative one stays negative.
  bool FitsSigned(const Resources& limit) const { return FitsOn(types_ & limit.types_, limit, Bound(false)); }

  // Equal amounts, with a missing type counting as 0. operator== also compares which types are present.
  bool SameAmounts(const Resources& other) const { return amounts_ == other.amounts_; }
  bool operator==(const Resources&) const = default;

 private:
  static std::int64_t Bound(bool upper) {
    return upper ? std::numeric_limits<std::int64_t>::max() : std::numeric_limits<std::int64_t>::min();
  }

  template <typename Predicate>
  TypeSet TypesWhere(Predicate holds) const {
    TypeSet result;
    for (const ResourceType type : types_) {
      if (holds(amounts_[type])) result.Add(type);
    }
    return result;
  }

  bool FitsOn(TypeSet compared, const Resources& limit, std::int64_t floor) const {
    for (const ResourceType type : compared) {
      if (amounts_[type] > limit[type] && amounts_[type] > floor) return false;
    }
    return true;
  }

  TypeSet types_;
  std::array<std::int64_t, kMaxResourceTypes> amounts_{};
};

}  // namespace ykchaos
