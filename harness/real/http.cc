#include "harness/real/http.h"

#include <map>

#include <nlohmann/json.hpp>

namespace ykchaos {

HttpReply FailureReply(int status, const std::string& message, std::string reason) {
  static const std::map<int, std::string> kReasons = {{400, "BadRequest"},
                                                      {401, "Unauthorized"},
                                                      {403, "Forbidden"},
                                                      {404, "NotFound"},
                                                      {405, "MethodNotAllowed"},
                                                      {406, "NotAcceptable"},
                                                      {409, "Conflict"},
                                                      {410, "Expired"},
                                                      {413, "RequestEntityTooLarge"},
                                                      {415, "UnsupportedMediaType"},
                                                      {422, "Invalid"},
                                                      {429, "TooManyRequests"},
                                                      {500, "InternalError"},
                                                      {503, "ServiceUnavailable"},
                                                      {504, "Timeout"}};
  if (reason.empty() && kReasons.contains(status)) reason = kReasons.at(status);
  if (reason.empty() && status > 500) reason = kReasons.at(500);
  const nlohmann::json body = {{"kind", "Status"}, {"apiVersion", "v1"}, {"status", "Failure"},
                               {"reason", reason}, {"message", message}, {"code", status}};
  return {status, body.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)};
}

}  // namespace ykchaos
