#include "harness/real/request_body.h"

#include <string_view>
#include <utility>

#include <fmt/chrono.h>
#include <fmt/core.h>
#include <protozero/pbf_reader.hpp>

#include "harness/real/protobuf_schema.h"

namespace ykchaos {
namespace {

using Json = nlohmann::json;
using protozero::pbf_reader;
using protozero::pbf_wire_type;

// The bytes of one length-delimited field. Empty if it is absent.
std::string_view BytesOf(std::string_view message, protozero::pbf_tag_type number) {
  pbf_reader reader(message.data(), message.size());
  if (!reader.next(number, pbf_wire_type::length_delimited)) return "";
  const protozero::data_view value = reader.get_view();
  return {value.data(), value.size()};
}

std::int64_t NumberOf(std::string_view message, protozero::pbf_tag_type number) {
  pbf_reader reader(message.data(), message.size());
  return reader.next(number, pbf_wire_type::varint) ? reader.get_int64() : 0;
}

class ProtobufReader {
 public:
  explicit ProtobufReader(RequestBody& body) : body_(body) {}

  Json ReadMessage(std::string_view name, std::string_view bytes) {
    const ProtobufMessage* message = FindProtobufMessage(name);
    Json object = Json::object();
    if (message == nullptr) {
      NoteUnknown(fmt::format("the kind {}", name));
      return object;
    }
    for (pbf_reader reader(bytes.data(), bytes.size()); reader.next();) {
      const std::uint32_t number = reader.tag();
      const Value value = ReadValue(reader);
      const auto field = message->find(number);
      if (field != message->end()) {
        Store(field->second, value, object);
      } else if (!value.IsZero()) {
        NoteUnknown(fmt::format("field {} of {}", number, name));
      }
    }
    return object;
  }

 private:
  struct Value {
    bool IsZero() const { return number == 0 && bytes.empty(); }

    std::int64_t number = 0;
    std::string_view bytes;
  };

  // Kubernetes uses only these two of the wire types.
  static Value ReadValue(pbf_reader& reader) {
    if (reader.wire_type() == pbf_wire_type::varint) return {.number = reader.get_int64()};
    if (reader.wire_type() != pbf_wire_type::length_delimited) throw protozero::unknown_pbf_wire_type_exception();
    const protozero::data_view view = reader.get_view();
    return {.bytes = {view.data(), view.size()}};
  }

  void Store(const ProtobufField& field, const Value& value, Json& object) {
    if (field.type == "skip" || (value.IsZero() && !field.is_pointer && !field.repeated)) return;
    Json& slot = object[std::string(field.name)];
    if (field.type == "strings" || field.type == "quantities") {
      // An entry of a map is a message of key and value, and a quantity is a message around its text.
      const std::string_view entry = BytesOf(value.bytes, 2);
      slot[std::string(BytesOf(value.bytes, 1))] = field.type == "strings" ? entry : BytesOf(entry, 1);
    } else if (field.repeated) {
      slot.push_back(Convert(field.type, value));
    } else {
      slot = Convert(field.type, value);
    }
  }

  Json Convert(std::string_view type, const Value& value) {
    if (type == "string") return value.bytes;
    if (type == "int") return value.number;
    if (type == "bool") return value.number != 0;
    if (type != "time" && type != "microtime") return ReadMessage(type, value.bytes);
    std::string time = KubernetesTime(NumberOf(value.bytes, 1));
    if (type == "microtime") time.insert(time.size() - 1, fmt::format(".{:06}", NumberOf(value.bytes, 2) / 1000));
    return time;
  }

  void NoteUnknown(std::string what) {
    if (body_.unknown_field.empty()) body_.unknown_field = std::move(what);
  }

  RequestBody& body_;
};

}  // namespace

std::string KubernetesTime(std::int64_t unix_seconds) {
  constexpr std::int64_t kEndOfYear9999 = 253'402'300'799;
  return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::clamp<std::int64_t>(unix_seconds, 0, kEndOfYear9999)));
}

RequestBody ReadRequestBody(const std::string& bytes) {
  constexpr std::string_view kProtobufMagic("k8s\0", 4);
  RequestBody body;
  if (bytes.empty()) return body;
  if (!bytes.starts_with(kProtobufMagic)) {
    Json object = Json::parse(bytes, nullptr, false);
    body.is_malformed = !object.is_object();
    if (!body.is_malformed) body.object = std::move(object);
    return body;
  }
  try {
    // The envelope holds the API version and the kind, and then the object.
    const std::string_view envelope = std::string_view(bytes).substr(kProtobufMagic.size());
    body.object = ProtobufReader(body).ReadMessage(BytesOf(BytesOf(envelope, 1), 2), BytesOf(envelope, 2));
  } catch (const protozero::exception&) {
    body.is_malformed = true;
  }
  return body;
}

}  // namespace ykchaos
