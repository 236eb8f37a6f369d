#include "base/strings.h"
#include "host/agent/model/providers.h"

// Ollama's own chat API which, unlike its compatible one, lets a request widen the context.
namespace skiff::agent {
namespace {

// Its default is too small for the tools and one page, and it drops the excess without a word.
constexpr int64_t context_tokens = 32768;

std::string address(const Model& model, bool) {
  std::string_view root = model.base_url;
  if (root.ends_with("/v1")) root.remove_suffix(3);
  return concat(root, "/api/chat");
}

Result<Json> message_of(const Model& model, const Message& message) {
  Json written = message.native;
  written.set("role", message.role == Message::Role::Model ? "assistant" : "user");
  written.set("content", message.text);
  Json images;
  for (const Attachment& attachment : message.attachments) {
    if (!attachment.media_type.starts_with("image/")) return cannot_attach(model, attachment);
    images.push(attachment.base64);
  }
  if (!images.is_null()) written.set("images", std::move(images));
  Json calls;
  for (const ToolCall& call : message.calls)
    calls.push({{"function", {{"name", call.name}, {"arguments", call.arguments}}}});
  if (!calls.is_null()) written.set("tool_calls", std::move(calls));
  return written;
}

Json think_setting(std::string_view effort) {
  if (effort == "none") return false;
  if (effort == "minimal") return "low";
  return effort == "xhigh" ? "high" : effort;
}

Result<Json> body(const Model& model, const Question& question) {
  Json messages = Json::Array{Json{{"role", "system"}, {"content", question.system}}};
  for (const Message& message : question.messages) {
    if (message.role != Message::Role::Tools) messages.push(TRY(message_of(model, message)));
    for (const ToolResult& result : message.results)
      messages.push({{"role", "tool"}, {"tool_name", result.name}, {"content", result.text}});
  }
  Json request{{"model", model.name},
               {"messages", std::move(messages)},
               {"stream", question.streams},
               {"options", {{"num_predict", question.max_tokens}, {"num_ctx", context_tokens}}}};
  if (!question.tools.empty()) request.set("tools", function_tools(question.tools));
  if (!question.effort.empty()) request.set("think", think_setting(question.effort));
  return request;
}

// A stream's lines have the shape of a whole response.
class Reader final : public AnswerReader {
 public:
  Result<void> read_whole(const Json& response) override { return read_event(response); }

  Result<void> read_event(const Json& response) override {
    const Json& message = response["message"];
    answer.message.text += message["content"].string();
    if (message.contains("thinking"))
      append_to_member(answer.message.native, "thinking", message["thinking"].string());
    for (const Json& call : message["tool_calls"].items()) {
      const Json& arguments = call["function"]["arguments"];
      answer.message.calls.emplace_back(new_call_id(), call["function"]["name"].string())
          .set_arguments(arguments.is_null() ? "" : arguments.dump());
    }
    if (!response["done"].boolean()) return {};
    is_complete = true;
    answer.is_cut_short = response["done_reason"].string() == "length";
    answer.usage = {response["prompt_eval_count"].integer(), response["eval_count"].integer()};
    return {};
  }
};

}  // namespace

const Api ollama_api{
    .address = address,
    .body = body,
    .reader = make_reader<Reader>,
    .framing = Api::Framing::JsonLines,
};

}  // namespace skiff::agent
