// A callable that never allocates. A run makes hundreds of these, and most capture more than std::function holds
// inline.
#pragma once

#include <array>
#include <cstddef>
#include <new>
#include <type_traits>

namespace ykchaos {

template <typename... Args>
class SmallFunction {
 public:
  SmallFunction() = default;

  template <typename Callable>
    requires(!std::is_same_v<Callable, SmallFunction>)
  SmallFunction(Callable callable)
      : invoke_(
            [](const void* stored, Args... args) { (*std::launder(static_cast<const Callable*>(stored)))(args...); }) {
    static_assert(sizeof(Callable) <= kCapacity && alignof(Callable) <= alignof(void*));
    static_assert(std::is_trivially_copyable_v<Callable>);
    ::new (storage_.data()) Callable(callable);
  }

  void operator()(Args... args) const { invoke_(storage_.data(), args...); }

 private:
  static constexpr std::size_t kCapacity = 72;

  void (*invoke_)(const void*, Args...) = nullptr;
  alignas(void*) std::array<std::byte, kCapacity> storage_{};
};

using Action = SmallFunction<>;

}  // namespace ykchaos
