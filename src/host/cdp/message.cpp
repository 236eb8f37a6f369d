#include "host/cdp/message.h"

#include "base/strings.h"

namespace skiff::cdp {
namespace {

constexpr int lp_error_code = -31998;
constexpr std::array lp_errors{invalid_params, invalid_node_id, frame_not_loaded, internal_error};
constexpr std::string_view crashed_message = "Target crashed";
constexpr std::string_view bad_params_message = "Invalid parameters";
constexpr auto error_codes = std::to_array<std::pair<ErrorKind, int>>(
    {{bad_message, -32600}, {unknown_method, -32601}, {bad_params, -32602}, {unknown_session, -32001}});

// Each of these gives the length of what starts the text, or npos if that is cut short.
size_t string_length(std::string_view text) {
  for (size_t quote = text.find('"', 1); quote != std::string_view::npos; quote = text.find('"', quote + 1)) {
    const size_t backslashes = quote - 1 - text.find_last_not_of('\\', quote - 1);
    if (backslashes % 2 == 0) return quote + 1;
  }
  return std::string_view::npos;
}

size_t value_length(std::string_view text) {
  size_t depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') {
      const size_t length = string_length(text.substr(i));
      if (length == std::string_view::npos) break;
      i += length - 1;
    } else if (depth == 0 && (c == ',' || c == '}' || c == ':')) {
      return i;
    } else if (c == '{' || c == '[') {
      ++depth;
    } else if (c == '}' || c == ']') {
      --depth;
    }
  }
  return std::string_view::npos;
}

// Names and ids never need escapes, and one could make two parsers disagree on where a message goes.
std::optional<std::string_view> plain_string(std::string_view text) {
  if (!text.starts_with('"') || text.find('"', 1) != text.size() - 1 || text.contains('\\'))
    return std::nullopt;
  return text.substr(1, text.size() - 2);
}

// False for a bad or repeated member. A view that was never set has no data.
bool take_member(Envelope& envelope, std::string_view key, std::string_view value) {
  if (key == "id") return !envelope.id && (envelope.id = parse_integer(value));
  if (key == "params") return !std::exchange(envelope.params, value).data();
  if (key != "method" && key != "sessionId") return true;
  const auto text = value == "null" ? value.substr(0, 0) : plain_string(value);
  return text && !std::exchange(key == "method" ? envelope.method : envelope.session, *text).data();
}

std::string finish(std::string text, const Json& payload, std::string_view session) {
  (payload.is_null() ? Json::object() : payload).dump_to(text);
  if (!session.empty()) append_json_string(text += ",\"sessionId\":", session);
  return text + '}';
}

Json write_error(const Error& error) {
  if (std::ranges::contains(lp_errors, error.kind))
    return {{"code", lp_error_code}, {"message", error.kind.name}, {"data", error.message}};
  if (error.kind == crashed) return {{"code", -32000}, {"message", crashed_message}, {"data", error.message}};
  if (const std::string detailed = concat(bad_params_message, ": "); error.message.starts_with(detailed))
    return {
        {"code", -32602}, {"message", bad_params_message}, {"data", error.message.substr(detailed.size())}};
  for (const auto& [kind, code] : error_codes)
    if (kind == error.kind) return {{"code", code}, {"message", error.message}};
  return {{"code", -32000}, {"message", error.message}};
}

}  // namespace

Result<Envelope> Envelope::scan(std::string_view message) {
  message = trim(message);
  Envelope envelope;
  for (char separator = '{'; message.starts_with(separator); separator = ',') {
    message.remove_prefix(1);
    const size_t key_length = value_length(message);
    if (key_length == std::string_view::npos || message[key_length] != ':') break;
    const auto key = plain_string(trim(message.substr(0, key_length)));
    message.remove_prefix(key_length + 1);
    const size_t length = value_length(message);
    if (!key || length == std::string_view::npos ||
        !take_member(envelope, *key, trim(message.substr(0, length))))
      break;
    message.remove_prefix(length);
    if (message == "}") return envelope;
  }
  return fail(bad_message, "Message must be a valid JSON object");
}

Result<Json> Envelope::parse_params() const {
  if (params.empty() || params == "null") return Json::object();
  Result<Json> parsed = Json::parse(params);
  if (!parsed || !parsed->is_object()) return fail(bad_params, std::string(bad_params_message));
  return parsed;
}

std::string command(int64_t id, std::string_view method, const Json& params, std::string_view session) {
  return finish(concat("{\"id\":", id, ",\"method\":", Json(method).dump(), ",\"params\":"), params, session);
}

std::string in_session(const Envelope& command, std::string_view session) {
  std::string text = concat("{\"id\":", command.id.value_or(0), ",\"method\":\"", command.method, '"');
  if (!command.params.empty()) text += concat(",\"params\":", command.params);
  append_json_string(text += ",\"sessionId\":", session);
  return text + '}';
}

std::string without_session(std::string_view message, std::string_view session) {
  // Both engines write it last.
  if (const std::string ending = concat(",\"sessionId\":\"", session, "\"}"); message.ends_with(ending))
    return concat(message.substr(0, message.size() - ending.size()), '}');
  Json bare = Json::parse(message).value_or(Json());
  bare.take("sessionId");
  return bare.dump();
}

std::string reply(int64_t id, const Result<Json>& outcome, std::string_view session) {
  if (outcome) return finish(concat("{\"id\":", id, ",\"result\":"), *outcome, session);
  return finish(concat("{\"id\":", id, ",\"error\":"), write_error(outcome.error()), session);
}

std::string event(std::string_view method, const Json& params, std::string_view session) {
  return finish(concat("{\"method\":", Json(method).dump(), ",\"params\":"), params, session);
}

Error read_error(const Json& error) {
  const std::string& message = error["message"].string();
  const std::string& data = error["data"].string();
  if (message == crashed_message) return {crashed, data.empty() ? "the page crashed" : data};
  if (message == "InvalidParam") return {invalid_params, data};
  for (const ErrorKind kind : lp_errors)
    if (message == kind.name) return {kind, data.empty() ? message : data};
  Error result{failed, data.empty() ? message : concat(message, ": ", data)};
  for (const auto& [kind, code] : error_codes)
    if (code == error["code"].integer()) result.kind = kind;
  return result;
}

}  // namespace skiff::cdp
