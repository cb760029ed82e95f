// Which of a Go program's system calls are held for our answer.
#pragma once

namespace ykchaos {

// Applies to this process and all that it starts. It holds Go's waits for time to pass, and with `holds_threads` the
// calls that a ThreadQueue needs. Returns the file on which they arrive, or -1.
int InstallCallFilter(bool holds_threads);

}  // namespace ykchaos
