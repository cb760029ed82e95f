#include "harness/yunikorn/build_info.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

#include <gelf.h>
#include <re2/re2.h>

namespace ykchaos {
namespace {

std::optional<std::string> ReadSection(Elf* elf, std::string_view wanted) {
  std::size_t names = 0;
  if (elf == nullptr || elf_getshdrstrndx(elf, &names) != 0) return std::nullopt;
  for (Elf_Scn* section = elf_nextscn(elf, nullptr); section != nullptr; section = elf_nextscn(elf, section)) {
    GElf_Shdr header;
    const char* name = gelf_getshdr(section, &header) == nullptr ? nullptr : elf_strptr(elf, names, header.sh_name);
    if (name == nullptr || name != wanted) continue;
    const Elf_Data* data = elf_getdata(section, nullptr);
    if (data != nullptr && data->d_buf != nullptr) return std::string(static_cast<char*>(data->d_buf), data->d_size);
  }
  return std::nullopt;
}

// What follows `before` in the text, up to the next space, tab or line end.
std::string WordAfter(std::string_view text, std::string_view before) {
  const std::size_t found = text.find(before);
  if (found == std::string_view::npos) return "";
  text.remove_prefix(found + before.size());
  return std::string(text.substr(0, text.find_first_of(" \t\n")));
}

// "v1.9.0-1", or "v1.9.0-1, replaced by ../core" after a `replace` line in go.mod.
std::string ModuleVersion(std::string_view modules, const std::string& repository) {
  const std::string start = "\ndep\tgithub.com/apache/" + repository + "\t";
  const std::string version = WordAfter(modules, start);
  const std::string replacement = WordAfter(modules, start + version + "\n=>\t");
  return replacement.empty() ? version : version + ", replaced by " + replacement;
}

}  // namespace

std::optional<std::string> ReadGoModules(const std::filesystem::path& program) {
  elf_version(EV_CURRENT);
  const int file = open(program.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return std::nullopt;
  Elf* elf = elf_begin(file, ELF_C_READ, nullptr);
  std::optional<std::string> modules = ReadSection(elf, ".go.buildinfo");
  elf_end(elf);
  close(file);
  return modules;
}

SchedulerVersion ReadSchedulerVersion(std::string_view log, std::string_view go_modules) {
  constexpr std::size_t kShortCommit = 12;
  std::string_view line = log.substr(std::min(log.find("Build info:"), log.size()));
  line = line.substr(0, line.find('\n'));
  SchedulerVersion version = {WordAfter(line, " version="), WordAfter(line, " shimSHA="), WordAfter(line, " coreSHA="),
                              WordAfter(line, " siSHA=")};
  const std::string module = WordAfter(go_modules, "\nmod\tgithub.com/apache/yunikorn-k8shim\t");
  if (version.release.empty() && module.starts_with('v')) version.release = module.substr(1);
  if (version.shim.empty() && !module.empty())
    version.shim = WordAfter(go_modules, "\tvcs.revision=").substr(0, kShortCommit);
  if (version.core.empty()) version.core = ModuleVersion(go_modules, "yunikorn-core");
  if (version.scheduler_interface.empty())
    version.scheduler_interface = ModuleVersion(go_modules, "yunikorn-scheduler-interface");
  return version;
}

bool IsBeforeRelease(int minor, const SchedulerVersion& version) {
  // A stamped release is "1.8.0", and the core's module "v1.8.0-1". A branch after 1.8.0 is "1.8.1-0.DATE-COMMIT".
  static const RE2 kRelease(R"(v?1\.(\d+)\.\d+(-\d+)?([+,].*)?)");
  int found = 0;
  return (RE2::FullMatch(version.release, kRelease, &found) || RE2::FullMatch(version.core, kRelease, &found)) &&
         found < minor;
}

}  // namespace ykchaos
