#include "harness/jobs/workers.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <map>
#include <optional>
#include <stdexcept>
#include <system_error>
#include <utility>
#include <vector>

#include "harness/jobs/signals.h"

namespace ykchaos {
namespace {

// Bounds the results that wait for a slow earlier piece.
constexpr std::size_t kMostAhead = 1024;

struct Header {
  std::size_t size;
  bool is_error;
};

bool SendAll(int socket, const void* data, std::size_t size) {
  for (const char* next = static_cast<const char*>(data); size > 0;) {
    const ssize_t sent = send(socket, next, size, MSG_NOSIGNAL);
    if (sent <= 0) return false;
    next += sent;
    size -= static_cast<std::size_t>(sent);
  }
  return true;
}

bool ReceiveAll(int socket, void* data, std::size_t size) {
  for (char* next = static_cast<char*>(data); size > 0;) {
    const ssize_t received = recv(socket, next, size, 0);
    if (received <= 0) return false;
    next += received;
    size -= static_cast<std::size_t>(received);
  }
  return true;
}

// Ends when the parent closes its end, or dies.
[[noreturn]] void Serve(int socket, const Work& work) {
  for (std::size_t piece = 0; ReceiveAll(socket, &piece, sizeof piece);) {
    Header header = {};
    std::string result;
    try {
      result = work.produce(piece);
    } catch (const std::exception& error) {
      header.is_error = true;
      result = error.what();
    }
    header.size = result.size();
    if (!SendAll(socket, &header, sizeof header) || !SendAll(socket, result.data(), result.size())) break;
  }
  _exit(0);
}

class Pool {
 public:
  explicit Pool(const Work& work) : work_(work) {}
  Pool(const Pool&) = delete;
  ~Pool() {
    for (const Worker& worker : workers_) {
      close(worker.socket);
      if (worker.piece) kill(worker.pid, SIGKILL);
    }
    for (const Worker& worker : workers_) waitpid(worker.pid, nullptr, 0);
  }

  void AddWorker() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0)
      throw std::system_error(errno, std::generic_category(), "socketpair");
    const pid_t pid = fork();
    if (pid < 0) throw std::system_error(errno, std::generic_category(), "fork");
    if (pid == 0) {
#ifdef __linux__
      // A worker in the middle of a long piece would not notice otherwise.
      prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
      close(ends[0]);
      for (const Worker& worker : workers_) close(worker.socket);
      Serve(ends[1], work_);
    }
    close(ends[1]);
    workers_.push_back({pid, ends[0]});
  }

  void Run() {
    while (consumed_ < work_.pieces && !Interrupted()) {
      HandOut();
      Collect();
      for (auto next = done_.begin(); next != done_.end() && next->first == consumed_; next = done_.erase(next)) {
        work_.consume(consumed_++, next->second);
      }
    }
    for (const auto& [piece, result] : done_) work_.consume(piece, result);
  }

 private:
  struct Worker {
    pid_t pid;
    int socket;
    std::optional<std::size_t> piece;
  };

  void HandOut() {
    for (Worker& worker : workers_) {
      if (worker.piece || handed_out_ == std::min(work_.pieces, consumed_ + kMostAhead)) continue;
      worker.piece = handed_out_++;
      SendAll(worker.socket, &*worker.piece, sizeof(std::size_t));
    }
  }

  void Collect() {
    std::vector<pollfd> sockets;
    sockets.reserve(workers_.size());
    for (const Worker& worker : workers_) sockets.push_back({worker.socket, POLLIN, 0});
    if (poll(sockets.data(), sockets.size(), 200) <= 0) return;
    for (std::size_t i = 0; i < sockets.size() && !Interrupted(); ++i) {
      if (sockets[i].revents != 0) Receive(workers_[i]);
    }
  }

  void Receive(Worker& worker) {
    Header header = {};
    std::string result;
    const bool has_header = worker.piece && ReceiveAll(worker.socket, &header, sizeof header);
    result.resize(header.size);
    if (!has_header || !ReceiveAll(worker.socket, result.data(), result.size())) {
      throw std::runtime_error("a worker process died");
    }
    if (header.is_error) throw std::runtime_error(result);
    if (const auto piece = std::exchange(worker.piece, std::nullopt)) done_.emplace(*piece, std::move(result));
    work_.on_done();
  }

  const Work& work_;
  std::vector<Worker> workers_;
  std::size_t handed_out_ = 0;
  std::size_t consumed_ = 0;
  std::map<std::size_t, std::string> done_;
};

}  // namespace

void RunInWorkers(const Work& work, std::size_t workers) {
  Pool pool(work);
  for (std::size_t i = 0; i < std::min(workers, work.pieces); ++i) pool.AddWorker();
  pool.Run();
}

}  // namespace ykchaos
