// HTTP requests to one server on the run's own loopback. Thread-safe: each request has a pooled connection to itself.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "harness/real/http.h"

namespace httplib {
class Client;
}

namespace ykchaos {

class HttpClient {
 public:
  HttpClient(std::string address, std::string bearer_token, Duration timeout);
  ~HttpClient();

  HttpReply Send(const HttpRequest& request);
  HttpReply Get(std::string target) { return Send({.target = std::move(target)}); }

  // For a watch. Returns when the server ends the reply or `on_data` returns false.
  void Stream(const HttpRequest& request, const std::function<void(const HttpReply&)>& on_head,
              const std::function<bool(std::string_view)>& on_data) const;

 private:
  std::unique_ptr<httplib::Client> Connect(Duration timeout) const;

  std::string address_;
  std::string bearer_token_;
  Duration timeout_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<httplib::Client>> idle_;
};

// Cuts a stream into lines.
class LineSplitter {
 public:
  std::vector<std::string> Feed(std::string_view data);

 private:
  std::string unfinished_;
};

}  // namespace ykchaos
