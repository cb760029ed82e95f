#include "harness/virtual/http_server.h"

#include <netinet/in.h>
#include <sys/epoll.h>
#include <sys/socket.h>

#include <array>
#include <span>
#include <utility>

namespace ykchaos {

HttpServer::HttpServer(int port, Handler handler)
    : listener_(Checked(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0), "socket")),
      epoll_(Checked(epoll_create1(EPOLL_CLOEXEC), "epoll_create1")),
      handler_(std::move(handler)) {
  const sockaddr_in address = {AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}};
  Checked(bind(listener_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address), "bind");
  Checked(listen(listener_.get(), SOMAXCONN), "listen");
  Watch(listener_.get(), EPOLLIN);
}

void HttpServer::Watch(int socket, std::uint32_t events) {
  epoll_event wanted = {events, {.fd = socket}};
  Checked(epoll_ctl(epoll_.get(), EPOLL_CTL_ADD, socket, &wanted), "epoll_ctl");
}

void HttpServer::Accept() {
  while (true) {
    FileDescriptor socket(accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC));
    if (!socket.IsOpen() && errno == EAGAIN) return;
    const int number = Checked(socket.get(), "accept");
    connections_[number] = std::make_shared<HttpConnection>(std::move(socket), HTTP_REQUEST);
    Watch(number, EPOLLIN | EPOLLOUT | EPOLLET);
  }
}

bool HttpServer::Serve() {
  std::array<epoll_event, 64> ready;
  const int count = epoll_wait(epoll_.get(), ready.data(), ready.size(), 0);
  for (const epoll_event& event : std::span(ready).first(std::max(count, 0))) {
    const int socket = event.data.fd;
    if (socket == listener_.get()) Accept();
    const auto found = connections_.find(socket);
    if (found == connections_.end()) continue;
    const std::shared_ptr<HttpConnection> connection = found->second;
    connection->Exchange();
    while (std::optional<HttpRequest> request = connection->TakeRequest()) handler_(connection, std::move(*request));
    if (connection->IsClosed()) connections_.erase(socket);
  }
  return count != 0;
}

}  // namespace ykchaos
