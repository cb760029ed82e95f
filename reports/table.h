// A table of plain text, for a terminal, Markdown or HTML.
#pragma once

#include <string>
#include <vector>

namespace ykchaos {

struct TextTable {
  using Row = std::vector<std::string>;

  Row head;
  std::vector<Row> rows;
  // A sentence below it.
  std::string note;
};

// With aligned columns, and `indent` before each line. Empty if it has no rows.
std::string TableText(const TextTable& table, const std::string& indent);

}  // namespace ykchaos
