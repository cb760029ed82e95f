// The manual page and the completion scripts, made from the command line's own definition.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ykchaos {

struct CommandDescription {
  struct Option {
    // Empty for the arguments that have no name.
    std::string name;
    // Empty for a flag.
    std::string value;
    std::string help;
  };

  std::string name;
  std::string summary;
  std::vector<Option> options;
};

std::string ManualPage(const std::vector<CommandDescription>& commands, std::string_view version);
// Throws BadValue for a shell other than bash or zsh.
std::string CompletionScript(const std::vector<CommandDescription>& commands, const std::string& shell);

}  // namespace ykchaos
