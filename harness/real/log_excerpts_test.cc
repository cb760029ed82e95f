#include "harness/real/log_excerpts.h"

#include <gtest/gtest.h>

namespace ykchaos {
namespace {

TEST(StacksThatMatter, BeginWithThoseThatWaitForALockAndLeaveOutTheRuntime) {
  EXPECT_EQ(StacksThatMatter("last words\nSIGQUIT: quit\n"
                             "\ngoroutine 1 gp=0x1 m=nil [select]:\nmain.idle()\n\tidle.go:1 +0x1 fp=0x2\n"
                             "\ngoroutine 2 gp=0x2 m=nil [sync.Mutex.Lock]:\nruntime.gopark(0x0?)\n\tproc.go:4 +0xce\n"
                             "main.(*Books).Stuck(0x2e, {0x1, 0x2})\n\tbooks.go:7 +0x6a fp=0x3\n"),
            "goroutine 2 [sync.Mutex.Lock]:\nmain.(*Books).Stuck\n\tbooks.go:7\n\ngoroutine 1 "
            "[select]:\nmain.idle\n\tidle.go:1");
}

}  // namespace
}  // namespace ykchaos
