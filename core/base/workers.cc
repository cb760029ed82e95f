#include "core/base/workers.h"

#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sched.h>
#include <sys/prctl.h>
#endif

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <map>
#include <optional>
#include <stdexcept>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "core/base/signals.h"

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

std::atomic<std::uint64_t>* own_step = nullptr;

class Pool {
 public:
  Pool(const Work& work, std::size_t size) : work_(work), workers_(size), steps_bytes_(size * sizeof(*steps_)) {
    void* memory = mmap(nullptr, steps_bytes_, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "mmap");
    steps_ = static_cast<std::atomic<std::uint64_t>*>(memory);
  }
  Pool(const Pool&) = delete;
  ~Pool() {
    for (Worker& worker : workers_) Dismiss(worker);
    munmap(steps_, steps_bytes_);
  }

  void Run() {
    for (Worker& worker : workers_) Start(worker);
    while (!Interrupted() || work_.finishes_on_interrupt) {
      if (Interrupted()) {
        for (const Worker& worker : workers_) kill(worker.pid, SIGTERM);
      } else {
        HandOut();
      }
      if (std::ranges::none_of(workers_, [](const Worker& worker) { return worker.piece.has_value(); })) break;
      Collect();
      for (auto next = done_.begin(); next != done_.end() && (!work_.in_order || next->first == consumed_);
           next = done_.erase(next)) {
        ++consumed_;
        Consume(*next);
      }
    }
    for (const auto& piece : done_) Consume(piece);
  }

 private:
  struct Worker {
    pid_t pid = 0;
    int socket = -1;
    std::optional<std::size_t> piece;
  };
  // A piece that was given up has no result.
  using Done = std::map<std::size_t, std::optional<std::string>>;

  void Consume(const Done::value_type& piece) const {
    if (const std::optional<std::string>& result = piece.second) work_.consume(piece.first, *result);
  }

  std::atomic<std::uint64_t>& StepOf(const Worker& worker) const { return steps_[&worker - workers_.data()]; }

  void Start(Worker& worker) {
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
      for (const Worker& other : workers_) close(other.socket);
      own_step = &StepOf(worker);
      Serve(ends[1], work_);
    }
    close(ends[1]);
    worker = {pid, ends[0]};
  }

  static void Dismiss(Worker& worker) {
    if (worker.pid == 0) return;
    close(worker.socket);
    kill(worker.pid, SIGKILL);
    waitpid(worker.pid, nullptr, 0);
    worker = {};
  }

  static void Give(Worker& worker, std::size_t piece) {
    worker.piece = piece;
    SendAll(worker.socket, &piece, sizeof piece);
  }

  void HandOut() {
    for (Worker& worker : workers_) {
      if (!worker.piece && handed_out_ < std::min(work_.pieces, consumed_ + kMostAhead) &&
          work_.wants_more(handed_out_))
        Give(worker, handed_out_++);
    }
  }

  void Collect() {
    std::vector<pollfd> sockets;
    sockets.reserve(workers_.size());
    for (const Worker& worker : workers_) sockets.push_back({worker.piece ? worker.socket : -1, POLLIN, 0});
    if (poll(sockets.data(), sockets.size(), 200) <= 0) return;
    for (std::size_t i = 0; i < sockets.size() && (!Interrupted() || work_.finishes_on_interrupt); ++i) {
      if (const std::optional<std::size_t> piece = workers_[i].piece; piece && sockets[i].revents != 0)
        Receive(workers_[i], *piece);
    }
  }

  void Receive(Worker& worker, std::size_t piece) {
    Header header = {};
    std::string result;
    const bool has_header = ReceiveAll(worker.socket, &header, sizeof header);
    result.resize(header.size);
    if (!has_header || !ReceiveAll(worker.socket, result.data(), result.size())) {
      Replace(worker, piece);
      return;
    }
    if (header.is_error) throw std::runtime_error(result);
    worker.piece.reset();
    done_.emplace(piece, std::move(result));
    work_.on_done();
  }

  void Replace(Worker& worker, std::size_t piece) {
    Dismiss(worker);
    const bool retries = work_.retries_after_death(StepOf(worker));
    Start(worker);
    if (retries) {
      Give(worker, piece);
    } else {
      done_.emplace(piece, std::nullopt);
    }
  }

  const Work& work_;
  std::vector<Worker> workers_;
  std::atomic<std::uint64_t>* steps_ = nullptr;
  std::size_t steps_bytes_;
  std::size_t handed_out_ = 0;
  std::size_t consumed_ = 0;
  Done done_;
};

}  // namespace

void RunInWorkers(const Work& work, std::size_t workers) {
  if (work.pieces > 0) Pool(work, std::min(workers, work.pieces)).Run();
}

std::size_t Cores() {
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

void NoteWorkerStep(std::uint64_t step) {
  if (own_step != nullptr) *own_step = step;
}

}  // namespace ykchaos
