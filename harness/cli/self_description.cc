#include "harness/cli/self_description.h"

#include <array>

#include <fmt/core.h>
#include <fmt/format.h>

#include "core/base/text.h"
#include "core/scheduler/switches/fixes.h"
#include "harness/scenario/bundled.h"
#include "oracles/rules.h"

namespace ykchaos {
namespace {

constexpr const char* kManualHead = R"(.TH YKCHAOS 1 "" "ykchaos {}"
.SH NAME
ykchaos \- a chaos harness for preemption in Apache YuniKorn
.SH SYNOPSIS
.B ykchaos
.I COMMAND
.RI [ OPTION ...]
.SH DESCRIPTION
ykchaos plays a scenario with injected faults against a simulated scheduler or a real YuniKorn binary, and the same
oracles judge both.
It searches for failures and shrinks them, checks queue configs, and audits the state dumps of real clusters.
Results go to standard output, and errors and progress to standard error.
.SH COMMANDS
)";

constexpr const char* kManualTail = R"(.SH EXIT STATUS
0 as expected; 1 a failure, a vacuous run or an unexpected pass; 2 bad input; 125 could not judge; 130 interrupted,
with the results so far written.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off on a terminal.
.TP
.B XDG_CACHE_HOME
etcd and kube\-apiserver are looked for in ykchaos/kubernetes/bin below it, or below ~/.cache, and then on PATH.
ykchaos\-install\-live puts them there.
.SH EXAMPLES
.nf
ykchaos run victim\-delete\-failure
ykchaos explore \-\-queues values.yaml \-\-time 20s \-\-out found
ykchaos audit dump.json \-\-pods pods.json
.fi
.SH SEE ALSO
The manual in share/doc/ykchaos, and the scenarios, examples and JSON Schema in share/ykchaos.
)";

constexpr const char* kBashGlue = R"sh(
_ykchaos() {
  local command=
  ((COMP_CWORD < 2)) || command=${COMP_WORDS[1]}
  COMPREPLY=($(compgen -W "$(_ykchaos_words "$command" "$3" "$2")" -- "$2"))
  [[ -z $2 || $2 == -* || -z $command ]] || mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2")
}
complete -o default -o filenames -F _ykchaos ykchaos
)sh";

constexpr const char* kZshGlue = R"sh(
_ykchaos() {
  local command=
  ((CURRENT < 3)) || command=${words[2]}
  compadd -- $(_ykchaos_words "$command" "${words[CURRENT-1]}" "${words[CURRENT]}")
  [[ -z $command ]] || _files
}
if [[ ${funcstack[1]-} == _ykchaos ]]; then _ykchaos; else compdef _ykchaos ykchaos; fi
)sh";

std::string Roff(std::string_view text) {
  std::string escaped;
  for (const char letter : text) escaped += letter == '-' ? "\\-" : std::string(1, letter);
  return escaped;
}

// A shell function that prints the possible completions. Its arguments are the command, the previous word, and the word
// being typed.
std::string CandidatesFunction(const std::vector<CommandDescription>& commands) {
  std::string text = "_ykchaos_words() {\n  case \"$1 $2 $3\" in\n";
  const auto add = [&](std::string_view pattern, const auto& words) {
    text += fmt::format("    {}) echo {} ;;\n", pattern, fmt::join(words, " "));
  };
  add("*' --fix '*", kFixes.names);
  add("*' --rule '*", kRules.names);
  add("*' --profile '*", kProfiles.names);
  add("*' --target '*", std::array{"sim", "live"});
  add("'completion '*", std::array{"bash", "zsh"});
  std::vector<std::string> names;
  for (const CommandDescription& command : commands) {
    names.push_back(command.name);
    std::vector<std::string> options;
    for (const CommandDescription::Option& option : command.options) {
      if (!option.name.empty()) options.push_back(option.name);
    }
    add(fmt::format("'{} '*' -'*", command.name), options);
  }
  add("' '* | 'help '*", names);
  // After an option a file is likelier than a scenario.
  add("*' -'*' '*", std::array{""});
  add("'run '* | 'shrink '* | 'compare '*", BundledScenarioNames());
  return text + "  esac\n}\n";
}

}  // namespace

std::string ManualPage(const std::vector<CommandDescription>& commands, std::string_view version) {
  std::string page = fmt::format(kManualHead, version);
  for (const CommandDescription& command : commands) {
    page += fmt::format(".SS {}\n{}.\n", command.name, Roff(command.summary));
    for (const CommandDescription::Option& option : command.options) {
      if (option.name != "--help")
        page += fmt::format(".TP\n\\fB{}\\fI{}{}\\fR\n{}.\n", Roff(option.name), option.name.empty() ? "" : " ",
                            option.value, Roff(option.help));
    }
  }
  return page + kManualTail;
}

std::string CompletionScript(const std::vector<CommandDescription>& commands, const std::string& shell) {
  if (shell == "bash") return CandidatesFunction(commands) + kBashGlue;
  if (shell == "zsh") return "#compdef ykchaos\n" + CandidatesFunction(commands) + kZshGlue;
  throw BadValue(fmt::format("there is completion for bash and zsh, and none for '{:.40}'", shell));
}

}  // namespace ykchaos
