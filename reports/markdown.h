// What the Markdown writers share. Text goes in through these alone, and so stays text.
#pragma once

#include <string>
#include <string_view>

#include "reports/table.h"

namespace ykchaos {

std::string Inline(std::string_view text);
// Empty if it has no rows.
std::string MarkdownTable(const TextTable& table);

}  // namespace ykchaos
