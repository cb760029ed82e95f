// Unpacks the gzipped, base64-encoded values of a ConfigMap's binaryData.
#pragma once

#include <string>

namespace ykchaos {

// Throws BadValue, also if it unpacks to more than a YAML file may hold.
std::string UnpackBase64Gzip(const std::string& base64);

}  // namespace ykchaos
