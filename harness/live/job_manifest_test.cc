#include <stdexcept>
#include <string>

#include <gmock/gmock.h>

#include "core/base/text_file.h"
#include "harness/live/control_plane.h"
#include "harness/real/isolation.h"

namespace ykchaos {
namespace {

TEST(IndexedJob, IsAcceptedByARealApiServerThatRefusesAMisspeltOne) {
  ControlPlanePrograms programs;
  try {
    programs = ControlPlanePrograms::Find();
  } catch (const std::runtime_error& error) {
    GTEST_SKIP() << error.what();
  }
  const std::string job = ReadTextFile(YKCHAOS_SOURCE_DIR "/ci/kubernetes/explore-job.yaml");
  const std::string statuses = RunIsolated([&] {
    ControlPlane plane(programs);
    plane.api().Send({"POST", "/api/v1/namespaces", R"({"metadata": {"name": "ci"}})"});
    const auto create = [&](const std::string& body) {
      return std::to_string(
          plane.api()
              .Send({"POST", "/apis/batch/v1/namespaces/ci/jobs?fieldValidation=Strict", body, "application/yaml"})
              .status);
    };
    const std::string misspelt = create(job + "  paralelism: 2\n");
    return misspelt + " " + create(job);
  });
  EXPECT_EQ(statuses, "400 201");
}

}  // namespace
}  // namespace ykchaos
