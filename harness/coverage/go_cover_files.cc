#include "harness/coverage/go_cover_files.h"

#include <cstdint>
#include <limits>
#include <stdexcept>
#include <vector>

#include <fmt/core.h>
#include <protozero/varint.hpp>

#include "core/base/text_file.h"

namespace ykchaos {
namespace {

constexpr std::string_view kMetaMagic("\0cvm", 4);
constexpr std::string_view kCounterMagic("\0cwm", 4);
constexpr std::size_t kHashBytes = 16;

void RequireOfCoverFile(bool holds, std::string_view otherwise) {
  if (!holds) throw std::runtime_error(fmt::format("cannot read the binary's coverage: {}", otherwise));
}

class CoverBytes {
 public:
  explicit CoverBytes(std::string_view bytes) : rest_(bytes) {}

  std::string_view Take(std::size_t count) {
    RequireOfCoverFile(count <= rest_.size(), "a file is cut short");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  CoverBytes From(std::size_t offset) const {
    CoverBytes later = *this;
    later.Take(offset);
    return later;
  }

  // Little-endian.
  std::uint64_t Fixed(std::size_t width) {
    const std::string_view bytes = Take(width);
    std::uint64_t number = 0;
    for (std::size_t i = 0; i < width; ++i) number |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
    return number;
  }

  // ULEB128, which is protobuf's varint.
  std::uint32_t Varint() {
    const char* next = rest_.data();
    try {
      const auto number = static_cast<std::uint32_t>(protozero::decode_varint(&next, next + rest_.size()));
      Take(static_cast<std::size_t>(next - rest_.data()));
      return number;
    } catch (const protozero::exception&) {
      throw std::runtime_error("cannot read the binary's coverage: a file is cut short");
    }
  }

  void TakeHeading(std::string_view magic) {
    RequireOfCoverFile(Take(magic.size()) == magic, "a file is none of Go's");
    const std::uint64_t version = Fixed(4);
    RequireOfCoverFile(version == 1, fmt::format("its format is version {}, and ykchaos reads version 1", version));
  }

 private:
  std::string_view rest_;
};

void ReadCoverPackage(const CoverBytes& package, CoverageMap& map) {
  constexpr std::size_t kBeforeFunctionCount = 40;
  constexpr std::string_view kOwner = "github.com/apache/";
  CoverBytes offsets = package.From(kBeforeFunctionCount);
  const std::uint64_t functions = offsets.Fixed(4);
  CoverBytes table = offsets.From(4 * functions);
  std::vector<std::string_view> strings;
  for (std::uint32_t left = table.Varint(); left > 0; --left) strings.push_back(table.Take(table.Varint()));

  for (std::uint64_t i = 0; i < functions; ++i) {
    CoverBytes entry = package.From(offsets.Fixed(4));
    const auto string_without = [&](std::string_view prefix) {
      const std::uint32_t index = entry.Varint();
      RequireOfCoverFile(index < strings.size(), "a name is missing from the meta file");
      return std::string(strings[index].substr(strings[index].starts_with(prefix) ? prefix.size() : 0));
    };
    const std::uint32_t blocks = entry.Varint();
    GoFunction function = {.name = string_without("*"), .first_block = map.CountBlocks()};
    function.file = string_without(kOwner);
    for (std::uint32_t block = 0; block < blocks; ++block) {
      const std::uint32_t line = entry.Varint();
      // Its first column, and its last line and column.
      for (int unused = 0; unused < 3; ++unused) entry.Varint();
      function.blocks.push_back({line, entry.Varint()});
    }
    map.functions.push_back(std::move(function));
  }
}

struct CoverMeta {
  CoverageMap map;
  // A counter file names a function by its package's number and its own number within that.
  std::vector<std::size_t> first_functions;
};

CoverMeta ReadWholeCoverMeta(std::string_view text) {
  const CoverBytes file(text);
  CoverBytes header = file;
  header.TakeHeading(kMetaMagic);
  header.Take(8);
  const std::uint64_t packages = header.Fixed(8);
  header.Take(kHashBytes + 16);
  CoverMeta meta;
  for (std::uint64_t i = 0; i < packages; ++i) {
    meta.first_functions.push_back(meta.map.functions.size());
    ReadCoverPackage(file.From(header.Fixed(8)), meta.map);
  }
  return meta;
}

// A program writes one segment, with its counters as varints.
void AddCoverCounters(std::string_view text, const CoverMeta& meta, Blocks& reached) {
  constexpr std::uint64_t kVarintFlavor = 2;
  constexpr std::string_view kMisfit = "the counters do not fit the meta file";
  CoverBytes file(text);
  file.TakeHeading(kCounterMagic);
  file.Take(kHashBytes);
  RequireOfCoverFile(file.Fixed(1) == kVarintFlavor, "the counters are in an unknown encoding");
  file.Take(7);
  const std::uint64_t functions = file.Fixed(8);
  // The program's arguments are in two tables, padded to a multiple of four bytes.
  std::uint64_t arguments = file.Fixed(4);
  arguments += file.Fixed(4);
  file.Take((arguments + 3) / 4 * 4);

  reached.resize(meta.map.CountBlocks());
  for (std::uint64_t i = 0; i < functions; ++i) {
    const std::uint32_t counters = file.Varint();
    const std::uint32_t package = file.Varint();
    RequireOfCoverFile(package < meta.first_functions.size(), kMisfit);
    const std::size_t index = meta.first_functions[package] + file.Varint();
    RequireOfCoverFile(index < meta.map.functions.size() && counters <= meta.map.functions[index].blocks.size(),
                       kMisfit);
    for (std::size_t block = 0; block < counters; ++block) {
      if (file.Varint() > 0) reached[meta.map.functions[index].first_block + block] = true;
    }
  }
}

std::vector<std::string> CoverFilesIn(const std::filesystem::path& folder, std::string_view prefix) {
  std::vector<std::string> files;
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().filename().string().starts_with(prefix))
      files.push_back(ReadTextFile(entry.path(), std::numeric_limits<std::size_t>::max()));
  }
  return files;
}

}  // namespace

std::string FindCoverMeta(const std::filesystem::path& folder) {
  const std::vector<std::string> files = CoverFilesIn(folder, "covmeta.");
  return files.empty() ? "" : files.front();
}

CoverageMap ReadCoverMeta(std::string_view meta) { return ReadWholeCoverMeta(meta).map; }

Blocks ReadCoverCounters(std::string_view meta, const std::filesystem::path& folder) {
  const std::vector<std::string> files = CoverFilesIn(folder, "covcounters.");
  if (files.empty()) return {};
  const CoverMeta whole = ReadWholeCoverMeta(meta);
  Blocks reached;
  for (const std::string& file : files) AddCoverCounters(file, whole, reached);
  return reached;
}

}  // namespace ykchaos
