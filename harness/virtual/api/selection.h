// Which objects a list or a watch is about.
#pragma once

#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "harness/real/api_path.h"

namespace ykchaos {

class Selection {
 public:
  // From the namespace and the fieldSelector. Throws UnknownCall for a labelSelector, or a field that is not known.
  explicit Selection(const ApiPath& path);

  bool Has(const nlohmann::json& object) const;

 private:
  struct Term {
    nlohmann::json::json_pointer field;
    std::string value;
    bool is_equal;
  };

  std::vector<Term> terms_;
};

}  // namespace ykchaos
