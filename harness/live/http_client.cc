#include "harness/live/http_client.h"

#include <utility>

#include <httplib.h>

namespace ykchaos {
namespace {

httplib::Request ToLibrary(const HttpRequest& request) {
  httplib::Request converted;
  converted.method = request.method;
  converted.path = request.target;
  converted.body = request.body;
  converted.set_header("Accept", request.accept);
  if (!request.body.empty()) converted.set_header("Content-Type", request.content_type);
  return converted;
}

HttpReply FromLibrary(const httplib::Response& response) {
  return {response.status, response.body, response.get_header_value("Content-Type"),
          response.get_header_value("Retry-After")};
}

}  // namespace

HttpClient::HttpClient(std::string address, std::string bearer_token, Duration timeout)
    : address_(std::move(address)), bearer_token_(std::move(bearer_token)), timeout_(timeout) {}

HttpClient::~HttpClient() = default;

std::unique_ptr<httplib::Client> HttpClient::Connect(Duration timeout) const {
  auto client = std::make_unique<httplib::Client>(address_);
  // The server is one that this run started, in a network that holds nothing else.
  client->enable_server_certificate_verification(false);
  if (!bearer_token_.empty()) client->set_bearer_token_auth(bearer_token_);
  client->set_keep_alive(true);
  client->set_tcp_nodelay(true);
  client->set_url_encode(false);
  client->set_connection_timeout(timeout_);
  client->set_read_timeout(timeout);
  return client;
}

HttpReply HttpClient::Send(const HttpRequest& request) {
  std::unique_ptr<httplib::Client> client;
  if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
    client = std::move(idle_.back());
    idle_.pop_back();
  }
  if (client == nullptr) client = Connect(timeout_);
  const httplib::Result result = client->send(ToLibrary(request));
  if (!result) return {};
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(client));
  return FromLibrary(*result);
}

void HttpClient::Stream(const HttpRequest& request, const std::function<void(const HttpReply&)>& on_head,
                        const std::function<bool(std::string_view)>& on_data) const {
  httplib::Request streamed = ToLibrary(request);
  streamed.response_handler = [&](const httplib::Response& response) {
    on_head(FromLibrary(response));
    return true;
  };
  streamed.content_receiver = [&](const char* data, std::size_t size, std::uint64_t /*offset*/,
                                  std::uint64_t /*total*/) { return on_data({data, size}); };
  Connect(24h)->send(streamed);
}

std::vector<std::string> LineSplitter::Feed(std::string_view data) {
  std::vector<std::string> lines;
  for (std::size_t end = data.find('\n'); end != std::string_view::npos; end = data.find('\n')) {
    lines.push_back(std::exchange(unfinished_, {}).append(data.substr(0, end + 1)));
    data.remove_prefix(end + 1);
  }
  unfinished_ += data;
  return lines;
}

}  // namespace ykchaos
