// Accepts connections on loopback and hands over their requests, with no threads and no waiting.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "harness/virtual/file_descriptor.h"
#include "harness/virtual/http_connection.h"

namespace ykchaos {

class HttpServer {
 public:
  // It may answer later, for as long as it keeps the connection.
  using Handler = std::function<void(const std::shared_ptr<HttpConnection>&, HttpRequest)>;

  HttpServer(int port, Handler handler);

  // Does all that can be done at once. Returns whether there was anything.
  bool Serve();
  void CloseAll() { connections_.clear(); }

 private:
  void Watch(int socket, std::uint32_t events);
  void Accept();

  FileDescriptor listener_;
  FileDescriptor epoll_;
  Handler handler_;
  std::map<int, std::shared_ptr<HttpConnection>> connections_;
};

}  // namespace ykchaos
