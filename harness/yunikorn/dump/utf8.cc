#include "harness/yunikorn/dump/utf8.h"

#include <iconv.h>

#include <algorithm>

#include "core/base/errors.h"

namespace ykchaos {

std::string AsUtf8(std::string text, const std::string& file) {
  if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  if (!text.starts_with("\xff\xfe") && !text.starts_with("\xfe\xff")) return text;
  // Two bytes of UTF-16 become at most three.
  std::string converted(text.size() / 2 * 3, '\0');
  char* from = text.data();
  char* to = converted.data();
  std::size_t unread = text.size();
  std::size_t room = converted.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  converted.resize(converted.size() - room);
  if (unread > 0)
    throw InputError({file, static_cast<int>(std::ranges::count(converted, '\n')) + 1},
                     "begins as UTF-16, but is damaged or cut short here");
  return converted;
}

}  // namespace ykchaos
