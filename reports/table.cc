#include "reports/table.h"

#include <algorithm>

#include <fmt/core.h>

namespace ykchaos {

std::string TableText(const TextTable& table, const std::string& indent) {
  if (table.rows.empty()) return "";
  std::vector<TextTable::Row> rows = {table.head};
  rows.insert(rows.end(), table.rows.begin(), table.rows.end());
  std::vector<std::size_t> widths(table.head.size());
  for (const TextTable::Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const TextTable::Row& row : rows) {
    text += indent;
    for (std::size_t i = 0; i + 1 < row.size(); ++i) text += fmt::format("{:<{}}  ", row[i], widths[i]);
    text += row.back() + "\n";
  }
  return table.note.empty() ? text : text + indent + table.note + "\n";
}

}  // namespace ykchaos
