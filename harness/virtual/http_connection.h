// HTTP/1.1 on the run's own loopback, with no threads and no waiting: each call does what can be done at once.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <http_parser.h>

#include "harness/real/http.h"
#include "harness/virtual/file_descriptor.h"

namespace ykchaos {

class HttpConnection {
 public:
  // `incoming` is HTTP_REQUEST on the server's side, and HTTP_RESPONSE on the client's.
  HttpConnection(FileDescriptor socket, http_parser_type incoming);
  HttpConnection(const HttpConnection&) = delete;
  // Null if nothing listens there.
  static std::unique_ptr<HttpConnection> Connect(int port);

  // Sends what is left to send, and reads what has come. Returns whether any byte moved.
  bool Exchange();
  std::optional<HttpRequest> TakeRequest();
  std::optional<HttpReply> TakeReply();

  void SendGet(std::string_view target);
  void SendReply(const HttpReply& reply);
  // A reply in pieces, as a watch is. An empty piece ends it.
  void BeginStream();
  void SendPiece(std::string_view piece);

  bool IsClosed() const { return closed_; }
  int socket() const { return socket_.get(); }

 private:
  struct Message {
    HttpRequest request;
    int status = 0;
  };

  static const http_parser_settings& Callbacks();
  void Write(std::string_view bytes);
  bool Flush();

  FileDescriptor socket_;
  http_parser parser_ = {};
  bool closed_ = false;
  std::string unsent_;
  Message arriving_;
  std::string header_name_;
  bool is_in_header_value_ = false;
  std::deque<Message> arrived_;
};

}  // namespace ykchaos
