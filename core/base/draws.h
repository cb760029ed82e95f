// Keyed random draws. A draw is a hash of the seed, the site, the object and how often that object has drawn there,
// so removing a step from a scenario leaves every other draw alone.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/base/time.h"

namespace ykchaos {

// The finaliser of SplitMix64.
constexpr std::uint64_t Mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

constexpr std::uint64_t Combine(std::uint64_t hash, std::uint64_t more) {
  return Mix(hash + 0x9e3779b97f4a7c15 * (more + 1));
}

// FNV-1a. Unlike std::hash it is the same everywhere.
constexpr std::uint64_t HashName(std::string_view name) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char letter : name) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
  return Mix(hash);
}

// A place in the code that draws. Its name is hashed at compile time.
struct Site {
  consteval Site(const char* name) : key(HashName(name)) {}
  std::uint64_t key;
};

// One random value. Read it through only one of its methods, since all of them use the same bits.
class Draw {
 public:
  explicit constexpr Draw(std::uint64_t bits) : bits_(bits) {}

  std::uint64_t bits() const { return bits_; }
  std::uint64_t Below(std::uint64_t bound) const {
    return static_cast<std::uint64_t>((static_cast<__uint128_t>(bits_) * bound) >> 64);
  }
  bool Chance(double probability) const { return static_cast<double>(bits_ >> 11) < probability * 0x1p53; }
  Duration Between(Duration least, Duration most) const {
    return least + Duration(Below(static_cast<std::uint64_t>((most - least).count()) + 1));
  }

  // Mostly near `least`, with a tail up to `most`, as latencies are. The median is an eighth of the way.
  Duration Skewed(Duration least, Duration most) const {
    const std::uint64_t share = bits_ >> 48;
    return Draw(share * share * share << 16).Between(least, most);
  }

  // A further draw that depends on this one.
  Draw Then(std::uint64_t key) const { return Draw(Combine(bits_, key)); }

 private:
  std::uint64_t bits_;
};

class Draws {
 public:
  explicit constexpr Draws(std::uint64_t seed) : seed_(Combine(0, seed)) {}

  Draw At(Site site, std::uint64_t object = 0, std::uint64_t nth = 0) const {
    return Draw(Combine(Combine(seed_ ^ site.key, object), nth));
  }

  // Draws that are independent of these, such as those of a restarted scheduler.
  Draws Fork(std::uint64_t key) const { return Draws(Combine(seed_, key)); }

 private:
  std::uint64_t seed_;
};

}  // namespace ykchaos
