// What the command line says, for the commands that play scenarios.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ykchaos {

struct Arguments {
  // How the user called this program, for the commands that it suggests.
  std::string program = "ykchaos";
  std::vector<std::string> inputs;
  std::optional<std::uint64_t> seed;
  std::optional<std::size_t> seeds;
  std::optional<std::size_t> repeat;
  std::optional<std::size_t> jobs;
  std::size_t generate = 0;
  std::optional<std::uint64_t> runs;
  std::optional<std::uint64_t> fresh;
  std::string time;
  std::string shard;
  std::string queues;
  std::string known;
  std::string corpus;
  std::string fail_on;
  std::string rule;
  std::string dump;
  std::vector<std::string> pods;
  std::string scenario;
  std::string max_wait = "10m";
  std::string profile;
  std::vector<std::string> fixes;

  std::string target;
  std::string scheduler;
  std::string base;
  std::string etcd;
  std::string api_server;
  std::vector<std::string> environment;
  std::vector<std::string> recordings;

  std::string out;
  bool bundled = false;
  bool guided = false;
  bool json = false;
  bool markdown = false;
  bool prometheus = false;
  bool explain = false;
  bool keep_queues = false;
  bool anonymize = false;
};

}  // namespace ykchaos
