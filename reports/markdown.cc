#include "reports/markdown.h"

#include <cctype>

#include "reports/markup.h"

namespace ykchaos {

std::string Inline(std::string_view text) {
  const auto is_in_word = [](const std::string& all, std::size_t i) {
    return i > 0 && std::isalnum(static_cast<unsigned char>(all[i - 1])) != 0 &&
           std::isalnum(static_cast<unsigned char>(all[i + 1])) != 0;
  };
  const std::string printable = Printable(text);
  std::string escaped;
  for (std::size_t i = 0; i < printable.size(); ++i) {
    const char letter = printable[i];
    // Within a word an underscore marks nothing, and a backslash would break an address.
    if (std::string_view("\\`*_[]<>&|~#!$@").find(letter) != std::string_view::npos &&
        (letter != '_' || !is_in_word(printable, i)))
      escaped += '\\';
    escaped += letter == '\n' ? ' ' : letter;
  }
  return escaped;
}

std::string MarkdownTable(const TextTable& table) {
  if (table.rows.empty()) return "";
  const auto line_of = [](const TextTable::Row& cells) {
    std::string line = "|";
    for (const std::string& cell : cells) line += " " + Inline(cell) + " |";
    return line + "\n";
  };
  std::string text = line_of(table.head) + "|";
  for (std::size_t i = 0; i < table.head.size(); ++i) text += "---|";
  text += "\n";
  for (const TextTable::Row& row : table.rows) text += line_of(row);
  return text + (table.note.empty() ? "\n" : "\n" + Inline(table.note) + "\n\n");
}

}  // namespace ykchaos
