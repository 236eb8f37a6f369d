// What an engine may send: frames, and the JSON, CDP messages and records inside them.
#include "base/channel.h"

#include "base/json.h"
#include "base/json_indent.h"
#include "base/record_batch.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "host/cdp/message.h"
#include "target.h"

namespace skiff::fuzz {
namespace {

// The messages, encoded again; then the error, if there is one.
std::string decode_all(const std::vector<std::string_view>& chunks, std::vector<channel::Message>& messages) {
  channel::Decoder decoder;
  std::string encoded;
  for (const std::string_view chunk : chunks) {
    decoder.feed(chunk);
    for (auto next = decoder.next(); !next || *next; next = decoder.next()) {
      if (!next) return encoded + next.error().message;
      const channel::Message& message = messages.emplace_back(std::move(**next));
      channel::encode(encoded, message.type, message.id, message.json, message.bytes);
    }
  }
  return encoded;
}

// The host routes by a scan, and the receiver parses: the two must agree.
Result<void> check_envelope(std::string_view text, const Result<Json>& json) {
  const auto envelope = cdp::Envelope::scan(text);
  if (!envelope) return {};
  const bool has_params = envelope->parse_params().has_value();
  cdp::without_session(text, envelope->session);
  if (!json) return {};
  TRY(require_equal(envelope->method, (*json)["method"].string(), "a scan finds the method"));
  TRY(require_equal(envelope->session, (*json)["sessionId"].string(), "a scan finds the session"));
  TRY(require(envelope->id.has_value() == json->contains("id"), "a scan finds the id"));
  cdp::read_error((*json)["error"]);
  if (!has_params) return {};
  const Json moved = Json::parse(cdp::in_session(*envelope, "S")).value_or(Json());
  return require(moved["sessionId"].string() == "S" && moved["params"] == (*json)["params"],
                 "a command moves into a session whole");
}

Result<void> check_json(std::string_view text) {
  const Result<Json> json = Json::parse(text);
  TRY(check_envelope(text, json));
  const std::string quoted = Json(text).dump();
  TRY(require(is_valid_utf8(quoted) && Json::parse(quoted), "any bytes make a JSON string"));
  if (!json) return {};
  const std::string dumped = json->dump();
  TRY(require_equal(dumped, Json::parse(dumped).value_or("invalid").dump(), "JSON reads back as itself"));
  return require_equal(dumped, Json::parse(indent_json(text)).value_or("invalid").dump(),
                       "indenting changes no value");
}

Result<void> check_records(std::string_view batch) {
  const auto records = channel::parse_records(batch);
  if (!records) return {};
  std::string again;
  for (const channel::Record& record : *records) channel::append_record(again, record);
  return require_equal(batch, again, "records are written as they were read");
}

Result<void> check(std::string_view input) {
  std::vector<channel::Message> messages{{.json = std::string(input), .bytes = std::string(input)}};
  std::vector<channel::Message> ignored;
  TRY(require_equal(decode_all({input}, messages), decode_all(chunks_of(input), ignored),
                    "chunks decode as the whole does"));
  for (const channel::Message& message : messages) {
    TRY(check_json(message.json));
    TRY(check_records(message.bytes));
  }
  return {};
}

std::string frames() {
  std::string records;
  channel::append_record(records, {"key", "value"});
  channel::append_record(records, {"gone", std::nullopt});
  std::string stream;
  channel::encode(stream, channel::Type::Call, 1, R"({"method":"records.write","params":{}})", records);
  channel::encode(stream, channel::Type::Credit, 1, "65536");
  return stream;
}

}  // namespace

Target channel_target() {
  return {
      check,
      {frames(), R"({"id":7,"method":"Page.navigate","params":{"url":"a\"}\\"},"sessionId":"AB"})",
       R"({"id":-1,"error":{"code":-32602,"message":"Invalid parameters","data":"x"},"sessionId":null})",
       R"([1.5e300, -0, 9007199254740993, "\ud83d\ude00\ud800é\u0000", {"a":[[],{}]}, true, null])"},
      R"({ } [ ] " \" \\ : , "id": "method": "params": "sessionId": null true 1e999 -0.0 \u0069 \ud800 \udc00)"};
}

}  // namespace skiff::fuzz
