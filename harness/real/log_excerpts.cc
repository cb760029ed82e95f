#include "harness/real/log_excerpts.h"

#include <algorithm>
#include <span>
#include <vector>

#include <re2/re2.h>

#include "core/base/text.h"

namespace ykchaos {

std::string LastLines(const std::string& text, std::size_t count) {
  constexpr std::size_t kWidest = 400;
  const std::vector<std::string_view> lines = Split(Trim(text), '\n');
  std::vector<std::string> last;
  for (const std::string_view line : std::span(lines).last(std::min(count, lines.size())))
    last.emplace_back(line.substr(0, kWidest));
  return Join(last, "\n");
}

std::string Excerpt(const std::string& log, std::string_view mark, std::size_t lines) {
  const std::size_t found = log.find(mark);
  if (found == std::string::npos) return "";
  std::size_t end = found;
  for (std::size_t i = 0; i < lines && end != std::string::npos; ++i) end = log.find('\n', end + 1);
  return LastLines(log.substr(found, end == std::string::npos ? end : end - found), lines);
}

std::string StacksThatMatter(const std::string& log) {
  static const RE2 kPlumbingFrame(R"(\n(runtime\.|sync\.|internal/|github.com/sasha-s/go-deadlock).*\n\t.*)");
  static const RE2 kAddresses(R"( gp=\S+ m=\S+( mp=\S+)?|\([{}0-9a-fx?., ]*\)(?m:$)| \+0x.*)");
  static const RE2 kTellingHeading(R"(^\ngoroutine \d+ \[(sync\.(RW)?Mutex|runn))");
  std::string stacks = log.substr(std::min(log.find("SIGQUIT"), log.size()));
  RE2::GlobalReplace(&stacks, kPlumbingFrame, "");
  RE2::GlobalReplace(&stacks, kAddresses, "");
  std::string telling;
  std::string others;
  for (std::size_t start = stacks.find("\ngoroutine "); start != std::string::npos;) {
    const std::size_t end = stacks.find("\ngoroutine ", start + 1);
    const std::string stack = stacks.substr(start, end - start);
    (RE2::PartialMatch(stack, kTellingHeading) ? telling : others) += stack;
    start = end;
  }
  return Excerpt(telling + others, "goroutine ", kStackLines);
}

}  // namespace ykchaos
