#include "core/base/gzip.h"

#include <algorithm>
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
  std::string text(kMaxYamlBytes, '\0');
  z_stream stream = {.next_in = packed.data(),
                     .avail_in = static_cast<uInt>(packed.size()),
                     .next_out = reinterpret_cast<Bytef*>(text.data()),
                     .avail_out = static_cast<uInt>(text.size())};
  constexpr int kGzipHeader = 16;
  YKCHAOS_CHECK(inflateInit2(&stream, MAX_WBITS + kGzipHeader) == Z_OK);
  const int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (status != Z_STREAM_END && stream.avail_out == 0)
    throw BadValue(fmt::format("it unpacks to more than the limit of {} MiB", kMaxYamlBytes >> 20));
  if (status != Z_STREAM_END) throw BadValue("this is not whole gzip data in base64");
  return text.substr(0, stream.total_out);
}

}  // namespace ykchaos
