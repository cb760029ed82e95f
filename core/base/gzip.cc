#include "core/base/gzip.h"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/core.h>
#include <yaml-cpp/binary.h>
#include <zlib.h>

#include "core/base/errors.h"
#include "core/base/text_file.h"

namespace ykchaos {

std::string UnpackBase64Gzip(const std::string& base64) {
  // yaml-cpp reads outside its table for a byte that is not ASCII.
  if (std::ranges::any_of(base64, [](unsigned char letter) { return letter > 0x7f; }))
    throw BadValue("this has a character that is not base64");
  std::vector<unsigned char> packed = YAML::DecodeBase64(base64);
  z_stream stream = {.next_in = packed.data(), .avail_in = static_cast<uInt>(packed.size())};
  constexpr int kGzipHeader = 16;
  YKCHAOS_CHECK(inflateInit2(&stream, MAX_WBITS + kGzipHeader) == Z_OK);
  std::string text;
  std::array<char, 1 << 16> chunk;
  int status = Z_OK;
  while (status == Z_OK && text.size() <= kMaxYamlBytes) {
    stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
    stream.avail_out = static_cast<uInt>(chunk.size());
    status = inflate(&stream, Z_NO_FLUSH);
    text.append(chunk.data(), chunk.size() - stream.avail_out);
  }
  inflateEnd(&stream);
  if (text.size() > kMaxYamlBytes)
    throw BadValue(fmt::format("it unpacks to more than the limit of {} MiB", kMaxYamlBytes >> 20));
  if (status != Z_STREAM_END) throw BadValue("this is not whole gzip data in base64");
  return text;
}

}  // namespace ykchaos
