#include "base/strings.h"
#include "host/agent/model/providers.h"

// OpenAI's Responses API.
namespace skiff::agent {
namespace {

Result<Json> content_of(const Model& model, std::string_view text, std::span<const Attachment> attachments) {
  if (attachments.empty()) return text;
  Json parts = Json::Array{Json{{"type", "input_text"}, {"text", text}}};
  for (const Attachment& each : attachments) {
    if (each.media_type == "application/pdf")
      parts.push({{"type", "input_file"}, {"filename", each.name}, {"file_data", each.data_url()}});
    else if (is_one_of(each.media_type, {"image/png", "image/jpeg", "image/gif", "image/webp"}))
      parts.push({{"type", "input_image"}, {"detail", "auto"}, {"image_url", each.data_url()}});
    else
      return cannot_attach(model, each);
  }
  return parts;
}

Result<void> add_items(Json& input, const Model& model, const Message& message) {
  for (const Json& item : message.native.items()) input.push(item);
  if (!message.native.is_null()) return {};
  if (!message.text.empty())
    input.push({{"role", message.role == Message::Role::Model ? "assistant" : "user"},
                {"content", TRY(content_of(model, message.text, message.attachments))}});
  for (const ToolCall& call : message.calls)
    input.push({{"type", "function_call"},
                {"call_id", call.id},
                {"name", call.name},
                {"arguments", call.arguments.dump()}});
  for (const ToolResult& result : message.results) {
    const auto pictures = result.picture ? std::span(&*result.picture, 1) : std::span<const Attachment>();
    input.push({{"type", "function_call_output"},
                {"call_id", result.call_id},
                {"output", TRY(content_of(model, result.text, pictures))}});
  }
  return {};
}

Result<Json> body(const Model& model, const Question& question) {
  Json input;
  for (const Message& message : question.messages) TRY(add_items(input, model, message));
  Json request{{"model", model.name},
               {"instructions", question.system},
               {"input", std::move(input)},
               {"max_output_tokens", question.max_tokens},
               {"stream", question.streams},
               // What pages say is not left with the provider, so reasoning must travel with the history.
               {"store", false},
               {"prompt_cache_key", "skiff-agent"}};
  Json tools;
  for (const auto& [name, description, schema] : question.tools)
    tools.push({{"type", "function"},
                {"name", name},
                {"description", description},
                {"parameters", schema},
                {"strict", false}});
  if (!tools.is_null()) request.set("tools", std::move(tools));
  if (question.effort.empty()) return request;
  request.set("reasoning", {{"effort", question.effort}});
  request.set("include", Json::Array{"reasoning.encrypted_content"});
  return request;
}

class Reader final : public AnswerReader {
 public:
  Result<void> read_whole(const Json& response) override {
    const Json& counts = response["usage"];
    answer.usage = {counts["input_tokens"].integer(), counts["output_tokens"].integer(),
                    counts["input_tokens_details"]["cached_tokens"].integer(),
                    counts["input_tokens_details"]["cache_write_tokens"].integer()};
    const std::string& status = response["status"].string();
    if (status == "failed") {
      const bool passes =
          is_one_of(response["error"]["code"].string(), {"server_error", "rate_limit_exceeded"});
      return fail(passes ? passing_failure : ErrorKind(), response["error"]["message"].string());
    }
    is_complete = is_one_of(status, {"completed", "incomplete"});
    answer.is_cut_short = status == "incomplete";
    if (response["incomplete_details"]["reason"].string() == "content_filter")
      answer.refusal = "content filter";
    // The last event repeats everything.
    answer.message.text.clear();
    for (const Json& item : response["output"].items()) read_item(item);
    // Reasoning that led to nothing is refused as input.
    if (answer.is_cut_short) answer.message.native = nullptr;
    return {};
  }

  Result<void> read_event(const Json& event) override {
    const std::string& type = event["type"].string();
    if (type == "response.output_text.delta") answer.message.text += event["delta"].string();
    if (is_one_of(type, {"response.completed", "response.incomplete", "response.failed"}))
      return read_whole(event["response"]);
    if (type == "error") return fail(passing_failure, event["message"].string());
    return {};
  }

 private:
  void read_item(const Json& item) {
    const std::string& type = item["type"].string();
    if (type != "reasoning" || item["encrypted_content"].is_string()) answer.message.native.push(item);
    if (type == "function_call")
      answer.message.calls.emplace_back(item["call_id"].string(), item["name"].string())
          .set_arguments(item["arguments"].string());
    if (type != "message") return;
    for (const Json& part : item["content"].items()) {
      answer.message.text += part["text"].string();
      if (part["type"].string() == "refusal") answer.refusal = part["refusal"].string();
    }
  }
};

}  // namespace

const Api responses_api{
    .address = [](const Model& model, bool) { return model.base_url + "/responses"; },
    .body = body,
    .reader = make_reader<Reader>,
    .shows_pictures = true,
};

}  // namespace skiff::agent
