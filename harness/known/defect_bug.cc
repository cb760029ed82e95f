#include "harness/known/defect_bug.h"

#include <fmt/core.h>

#include "core/base/text.h"

namespace ykchaos {

void DescribeAs(const Defect& defect, Bug& bug) {
  bug.title = defect.title;
  if (!defect.harm.empty()) bug.harm = defect.harm;
  bug.severity = defect.severity;
  bug.ticket = defect.ticket;
  bug.releases = Join(defect.releases);
  if (!defect.fixed_in.empty())
    bug.releases += fmt::format("{}fixed in {}", bug.releases.empty() ? "" : "; ", defect.fixed_in);
  bug.meant = defect.meant;
}

}  // namespace ykchaos
