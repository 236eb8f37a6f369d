#include "engine/devtools/protocol.h"

#include "base/strings.h"
#include "engine/runtime/host_link.h"

namespace skiff::devtools {
namespace {

constexpr ErrorKind later{"RepliesLater"};

Json to_json(const Error& error) {
  if (error.kind == CdpError::InvalidRequest) return {{"code", -32600}, {"message", error.message}};
  if (error.kind == CdpError::UnknownMethod) return {{"code", -32601}, {"message", error.message}};
  if (error.kind == CdpError::BadValue) return {{"code", -32602}, {"message", error.message}};
  if (error.kind == CdpError::InvalidParams)
    return {{"code", -32602}, {"message", "Invalid parameters"}, {"data", error.message}};
  if (error.kind != CdpError::Lp) return {{"code", -32000}, {"message", error.message}};
  const size_t colon = error.message.find(": ");
  Json json{{"code", -31998}, {"message", error.message.substr(0, colon)}};
  return colon == std::string::npos ? json : json.set("data", error.message.substr(colon + 2));
}

void finish_and_send(std::string& message, const Json& body, const std::string& session_id) {
  body.is_null() ? void(message += "{}") : body.dump_to(message);
  message += R"(,"sessionId":)";
  append_json_string(message, session_id);
  runtime::send_cdp(message += '}');
}

std::unexpected<Error> wrong_type(std::string_view name, std::string_view expected) {
  return fail(CdpError::InvalidParams,
              concat("Failed to deserialize params.", name, " - ", expected, " value expected"));
}

}  // namespace

void Responder::operator()(const Result<Json>& outcome) const {
  std::string message = concat(R"({"id":)", id, outcome ? R"(,"result":)" : R"(,"error":)");
  outcome ? finish_and_send(message, *outcome, session_id)
          : finish_and_send(message, to_json(outcome.error()), session_id);
}

Result<std::string> Command::string(std::string_view name) const {
  if (!params[name].is_string()) return wrong_type(name, "string");
  return params[name].string();
}

Result<int64_t> Command::integer(std::string_view name) const {
  if (!params[name].is_integer()) return wrong_type(name, "integer");
  return params[name].integer();
}

Result<double> Command::number(std::string_view name) const {
  if (!params[name].is_number()) return wrong_type(name, "double");
  return params[name].number();
}

Result<bool> Command::boolean(std::string_view name) const {
  if (!params[name].is_bool()) return wrong_type(name, "bool");
  return params[name].boolean();
}

Outcome replies_later() { return fail(later, {}); }
bool is_replying_later(const Outcome& outcome) { return !outcome && outcome.error().kind == later; }

void send_event(const std::string& session_id, std::string_view method, const Json& params) {
  std::string message = concat(R"({"method":")", method, R"(","params":)");
  finish_and_send(message, params, session_id);
}

}  // namespace skiff::devtools
