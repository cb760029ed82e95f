// Changing bytes nearly always breaks JSON, so most changes to a JSON input are made to its values instead.
#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <limits>
#include <random>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace ykchaos {
namespace {

using Json = nlohmann::ordered_json;

void CollectValues(Json& value, std::vector<Json*>& all) {
  all.push_back(&value);
  if (!value.is_structured()) return;
  for (Json& child : value) CollectValues(child, all);
}

void MutateValue(Json& root, std::minstd_rand& random) {
  constexpr std::array<std::int64_t, 6> kEdges = {
      0, -1, 1, 1'000'000, std::numeric_limits<std::int64_t>::max(), std::numeric_limits<std::int64_t>::min()};
  std::vector<Json*> all;
  CollectValues(root, all);
  Json& value = *all[random() % all.size()];
  const Json& other = *all[random() % all.size()];
  if (value.is_structured() && !value.empty()) {
    const auto child = std::next(value.begin(), static_cast<std::ptrdiff_t>(random() % value.size()));
    if (value.is_array() && random() % 2 == 0) {
      value.push_back(Json(*child));
    } else {
      value.erase(child);
    }
  } else if (value.type() == other.type()) {
    value = Json(other);
  } else if (value.is_number()) {
    value = kEdges[random() % kEdges.size()];
  } else if (value.is_boolean()) {
    value = !value.get<bool>();
  } else if (value.is_string()) {
    auto& text = value.get_ref<std::string&>();
    const std::size_t size = text.size();
    text.resize(size + 8);
    text.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(text.data()), size, text.size()));
  }
}

}  // namespace
}  // namespace ykchaos

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned int seed) {
  std::minstd_rand random(seed);
  ykchaos::Json json = ykchaos::Json::parse(data, data + size, nullptr, false);
  if (!json.is_object() || random() % 8 == 0) return LLVMFuzzerMutate(data, size, max_size);
  ykchaos::MutateValue(json, random);
  const std::string text = json.dump(-1, ' ', false, ykchaos::Json::error_handler_t::replace);
  if (text.size() > max_size) return size;
  std::ranges::copy(text, data);
  return text.size();
}
