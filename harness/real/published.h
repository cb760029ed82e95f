// Reads what a scheduler tells its users into named numbers, for the gate to compare between two builds. It knows few
// of YuniKorn's fields by name, so a new one is compared too. Times, UIDs and random names are left out.
#pragma once

#include <functional>
#include <string>

#include "harness/real/http.h"
#include "harness/stage/recording.h"

namespace ykchaos {

using HttpGet = std::function<HttpReply(const std::string& path)>;

// From the state dump, the event log, the usage of users and groups, and the metrics of the scheduler; and from the
// pods and the events in the API server. Whatever gives no answer adds nothing.
Published ReadPublished(const std::string& state_dump, const HttpGet& ask_scheduler, const HttpGet& ask_api_server);

}  // namespace ykchaos
