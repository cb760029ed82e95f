#include "harness/live/control_plane.h"

#include <chrono>
#include <memory>
#include <stdexcept>
#include <thread>

#include <fmt/core.h>
#include <openssl/ec.h>
#include <openssl/evp.h>
#include <openssl/pem.h>

#include "core/base/text_file.h"
#include "harness/real/isolation.h"
#include "harness/real/log_excerpts.h"

namespace ykchaos {
namespace {

// No secret: nothing but the run's own processes can reach the port.
constexpr const char* kToken = "ykchaos";
constexpr Duration kReadyTimeout = 90s;

std::string WriteSigningKey() {
  const std::string path = kScratchFolder / "service-account.key";
  const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(EVP_EC_gen("P-256"), EVP_PKEY_free);
  const std::unique_ptr<BIO, decltype(&BIO_free)> file(BIO_new_file(path.c_str(), "w"), BIO_free);
  // The API server finds the public half only in the traditional form.
  if (key == nullptr || file == nullptr ||
      PEM_write_bio_PrivateKey_traditional(file.get(), key.get(), nullptr, nullptr, 0, nullptr, nullptr) != 1) {
    throw std::runtime_error("cannot make the API server's signing key");
  }
  return path;
}

std::vector<std::string> EtcdCommand(const ControlPlanePrograms& programs) {
  return {programs.etcd, "--data-dir=etcd", "--listen-client-urls=http://127.0.0.1:2379",
          "--advertise-client-urls=http://127.0.0.1:2379", "--listen-peer-urls=http://127.0.0.1:2380",
          // A lone member still waits out one election before it serves.
          "--heartbeat-interval=40", "--election-timeout=200"};
}

std::vector<std::string> ApiServerCommand(const ControlPlanePrograms& programs,
                                          const std::vector<std::string>& more_flags) {
  const std::string key = WriteSigningKey();
  WriteTextFile(kScratchFolder / "tokens.csv", fmt::format("{},admin,admin,system:masters\n", kToken));
  std::vector<std::string> command = {
      programs.api_server, "--etcd-servers=http://127.0.0.1:2379", "--bind-address=127.0.0.1",
      "--advertise-address=127.0.0.1", "--secure-port=6443", "--cert-dir=certificates", "--token-auth-file=tokens.csv",
      "--service-account-issuer=https://ykchaos.invalid", "--service-account-key-file=" + key,
      "--service-account-signing-key-file=" + key, "--service-cluster-ip-range=10.0.0.0/24",
      "--endpoint-reconciler-type=none", "--enable-priority-and-fairness=false",
      // There is no controller to make service accounts or to take the taint off a new node.
      "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition"};
  command.insert(command.end(), more_flags.begin(), more_flags.end());
  return command;
}

}  // namespace

ControlPlane::ControlPlane(const ControlPlanePrograms& programs, const std::vector<std::string>& api_server_flags)
    : etcd_(EtcdCommand(programs), {}, kScratchFolder / "etcd.log"),
      // Most of its start-up is garbage collection otherwise.
      api_server_(ApiServerCommand(programs, api_server_flags), {"GOGC=200"}, kScratchFolder / "kube-apiserver.log"),
      api_("https://127.0.0.1:6443", kToken, 30s) {
  const auto deadline = std::chrono::steady_clock::now() + kReadyTimeout;
  while (!api_.Get("/readyz").IsOk()) {
    RequireAlive();
    if (std::chrono::steady_clock::now() > deadline) {
      throw std::runtime_error(fmt::format("kube-apiserver is not ready after {}. Its log ends:\n{}",
                                           FormatDuration(kReadyTimeout), LastLines(api_server_.Log(), 10)));
    }
    std::this_thread::sleep_for(100ms);
  }
}

void ControlPlane::RequireAlive() {
  for (const auto& [name, process] : {std::pair("etcd", &etcd_), {"kube-apiserver", &api_server_}}) {
    if (const std::optional<std::string> ending = process->Ending()) {
      throw std::runtime_error(fmt::format("{} {}. Its log ends:\n{}", name, *ending, LastLines(process->Log(), 10)));
    }
  }
}

}  // namespace ykchaos
