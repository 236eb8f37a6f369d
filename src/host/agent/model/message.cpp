#include "host/agent/model/message.h"

#include "base/strings.h"
#include "host/io/fd.h"

namespace skiff::agent {

std::string Attachment::data_url() const { return concat("data:", media_type, ";base64,", base64); }

void ToolCall::set_arguments(std::string_view text) {
  Result<Json> parsed = trim(text).empty() ? Json::object() : Json::parse(text);
  if (parsed && parsed->is_object())
    arguments = std::move(*parsed);
  else
    problem = concat("the arguments are not a JSON object", parsed ? "" : ": " + parsed.error().message);
}

Usage& Usage::operator+=(const Usage& more) {
  prompt += more.prompt;
  completion += more.completion;
  cached += more.cached;
  cache_creation += more.cache_creation;
  return *this;
}

std::string Usage::describe() const {
  return concat("prompt=", prompt, " completion=", completion, " total=", prompt + completion,
                " cached=", cached, " cache_creation=", cache_creation);
}

std::string new_call_id() { return "c" + io::random_hex(4); }

}  // namespace skiff::agent
