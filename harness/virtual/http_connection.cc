#include "harness/virtual/http_connection.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <array>
#include <utility>

#include <fmt/core.h>

#include "core/base/text.h"

namespace ykchaos {

HttpConnection::HttpConnection(FileDescriptor socket, http_parser_type incoming) : socket_(std::move(socket)) {
  const int on = 1;
  setsockopt(socket_.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  http_parser_init(&parser_, incoming);
  parser_.data = this;
}

std::unique_ptr<HttpConnection> HttpConnection::Connect(int port) {
  FileDescriptor socket(Checked(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket"));
  const sockaddr_in address = {AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}};
  // On loopback the kernel answers by itself, so this does not wait for the other side.
  if (connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) return nullptr;
  return std::make_unique<HttpConnection>(std::move(socket), HTTP_RESPONSE);
}

// The parser hands over each part of a message in as many pieces as it arrived in.
const http_parser_settings& HttpConnection::Callbacks() {
  static constexpr auto kOwner = [](http_parser* parser) { return static_cast<HttpConnection*>(parser->data); };
  static const http_parser_settings kCallbacks = {
      .on_message_begin =
          [](http_parser* parser) {
            kOwner(parser)->arriving_ = {{.content_type = ""}};
            return 0;
          },
      .on_url =
          [](http_parser* parser, const char* text, std::size_t size) {
            kOwner(parser)->arriving_.request.target.append(text, size);
            return 0;
          },
      .on_header_field =
          [](http_parser* parser, const char* text, std::size_t size) {
            if (std::exchange(kOwner(parser)->is_in_header_value_, false)) kOwner(parser)->header_name_.clear();
            kOwner(parser)->header_name_ += Lower({text, size});
            return 0;
          },
      .on_header_value =
          [](http_parser* parser, const char* text, std::size_t size) {
            kOwner(parser)->is_in_header_value_ = true;
            if (kOwner(parser)->header_name_ == "content-type")
              kOwner(parser)->arriving_.request.content_type.append(text, size);
            return 0;
          },
      .on_body =
          [](http_parser* parser, const char* text, std::size_t size) {
            kOwner(parser)->arriving_.request.body.append(text, size);
            return 0;
          },
      .on_message_complete =
          [](http_parser* parser) {
            Message& message = kOwner(parser)->arrived_.emplace_back(std::move(kOwner(parser)->arriving_));
            message.request.method = http_method_str(static_cast<http_method>(parser->method));
            message.status = parser->status_code;
            return 0;
          }};
  return kCallbacks;
}

bool HttpConnection::Exchange() {
  bool moved = Flush();
  std::array<char, 1 << 16> bytes;
  while (!closed_) {
    const ssize_t size = recv(socket(), bytes.data(), bytes.size(), MSG_DONTWAIT);
    if (size < 0 && errno == EAGAIN) break;
    moved = true;
    closed_ = size <= 0 || std::cmp_not_equal(http_parser_execute(&parser_, &Callbacks(), bytes.data(), size), size);
  }
  return moved;
}

bool HttpConnection::Flush() {
  if (unsent_.empty()) return false;
  const ssize_t sent = send(socket(), unsent_.data(), unsent_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  if (sent > 0) unsent_.erase(0, sent);
  return sent > 0;
}

void HttpConnection::Write(std::string_view bytes) {
  unsent_ += bytes;
  Flush();
}

std::optional<HttpRequest> HttpConnection::TakeRequest() {
  if (arrived_.empty()) return std::nullopt;
  HttpRequest request = std::move(arrived_.front().request);
  arrived_.pop_front();
  return request;
}

std::optional<HttpReply> HttpConnection::TakeReply() {
  if (arrived_.empty()) return std::nullopt;
  HttpReply reply = {arrived_.front().status, std::move(arrived_.front().request.body)};
  arrived_.pop_front();
  return reply;
}

void HttpConnection::SendGet(std::string_view target) {
  Write(fmt::format("GET {} HTTP/1.1\r\nHost: localhost\r\n\r\n", target));
}

void HttpConnection::SendReply(const HttpReply& reply) {
  Write(fmt::format("HTTP/1.1 {} {}\r\nContent-Type: {}\r\n{}Content-Length: {}\r\n\r\n{}", reply.status,
                    http_status_str(static_cast<http_status>(reply.status)), reply.content_type,
                    reply.retry_after.empty() ? "" : "Retry-After: " + reply.retry_after + "\r\n", reply.body.size(),
                    reply.body));
}

void HttpConnection::BeginStream() {
  Write("HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nTransfer-Encoding: chunked\r\n\r\n");
}

void HttpConnection::SendPiece(std::string_view piece) { Write(fmt::format("{:x}\r\n{}\r\n", piece.size(), piece)); }

}  // namespace ykchaos
