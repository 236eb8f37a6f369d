#include "base/strings.h"
#include "host/agent/model/providers.h"

// OpenAI's Chat Completions API, as many other servers speak it.
namespace skiff::agent {
namespace {

bool is_mistral(const Model& model) { return model.provider->name == "mistral"; }

Result<Json> media_part(const Model& model, const Attachment& attachment) {
  const std::string& type = attachment.media_type;
  if (type.starts_with("image/"))
    return Json{{"type", "image_url"}, {"image_url", {{"url", attachment.data_url()}}}};
  if (type == "application/pdf" && is_mistral(model))
    return Json{{"type", "document_url"}, {"document_url", attachment.data_url()}};
  if (type == "application/pdf")
    return Json{{"type", "file"},
                {"file", {{"filename", attachment.name}, {"file_data", attachment.data_url()}}}};
  if (is_mistral(model)) return Json{{"type", "input_audio"}, {"input_audio", attachment.base64}};
  if (!is_one_of(type, {"audio/mpeg", "audio/wav"})) return cannot_attach(model, attachment);
  return Json{
      {"type", "input_audio"},
      {"input_audio", {{"data", attachment.base64}, {"format", type == "audio/wav" ? "wav" : "mp3"}}}};
}

// `native` has the message's reasoning, and under "calls" what each call came with.
Json model_message(const Message& message) {
  Json written = message.native;
  const Json extras = written.take("calls");
  written.set("role", "assistant");
  written.set("content", message.text);
  Json calls;
  for (const ToolCall& call : message.calls) {
    Json entry{{"id", call.id},
               {"type", "function"},
               {"function", {{"name", call.name}, {"arguments", call.arguments.dump()}}}};
    if (const Json* extra = extras.find(call.id)) entry.set("extra_content", *extra);
    calls.push(std::move(entry));
  }
  if (!calls.is_null()) written.set("tool_calls", std::move(calls));
  return written;
}

Result<Json> user_message(const Model& model, const Message& message) {
  if (message.attachments.empty()) return Json{{"role", "user"}, {"content", message.text}};
  Json parts = Json::Array{Json{{"type", "text"}, {"text", message.text}}};
  for (const Attachment& attachment : message.attachments) parts.push(TRY(media_part(model, attachment)));
  return Json{{"role", "user"}, {"content", std::move(parts)}};
}

Result<Json> body(const Model& model, const Question& question) {
  Json messages = Json::Array{Json{{"role", "system"}, {"content", question.system}}};
  for (const Message& message : question.messages) {
    if (message.role == Message::Role::User) messages.push(TRY(user_message(model, message)));
    if (message.role == Message::Role::Model) messages.push(model_message(message));
    for (const ToolResult& result : message.results)
      messages.push({{"role", "tool"}, {"tool_call_id", result.call_id}, {"content", result.text}});
  }
  Json request{{"model", model.name},
               {"messages", std::move(messages)},
               {model.takes_max_tokens ? "max_tokens" : "max_completion_tokens", question.max_tokens},
               {"stream", question.streams}};
  // Mistral reports usage unasked, and refuses fields that it does not know.
  if (question.streams && !is_mistral(model)) request.set("stream_options", {{"include_usage", true}});
  if (!question.tools.empty()) request.set("tools", function_tools(question.tools));
  if (!question.effort.empty()) request.set("reasoning_effort", question.effort);
  return request;
}

class Reader final : public AnswerReader {
 public:
  Result<void> read_whole(const Json& completion) override { return read(completion, "message"); }
  Result<void> read_event(const Json& chunk) override { return read(chunk, "delta"); }

  void finish() override {
    Json extras;
    for (auto& [index, id, name, arguments, extra] : calls_) {
      if (id.empty()) id = new_call_id();
      answer.message.calls.emplace_back(id, name).set_arguments(arguments);
      if (!extra.is_null()) extras.set(id, std::move(extra));
    }
    if (!extras.is_null()) answer.message.native.set("calls", std::move(extras));
    if (!reasoning_details_.empty())
      answer.message.native.set("reasoning_details", std::move(reasoning_details_));
  }

 private:
  struct Call {
    int64_t index = 0;
    std::string id;
    std::string name;
    std::string arguments;
    Json extra;
  };

  Result<void> read(const Json& holder, std::string_view key) {
    if (const Json& counts = holder["usage"]; counts.is_object())
      answer.usage = {counts["prompt_tokens"].integer(), counts["completion_tokens"].integer(),
                      counts["prompt_tokens_details"]["cached_tokens"].integer(),
                      counts["prompt_tokens_details"]["cache_write_tokens"].integer()};
    const Json& choice = holder["choices"].at(0);
    const Json& message = choice[key];
    answer.message.text += message["content"].string();
    for (const Json& part : message["content"].items()) answer.message.text += part["text"].string();
    if (const std::string& refusal = message["refusal"].string(); !refusal.empty())
      answer.refusal = answer.refusal.value_or("") + refusal;
    read_reasoning(message);
    for (const Json& piece : message["tool_calls"].items()) read_call(piece);

    const std::string& reason = choice["finish_reason"].string();
    if (reason == "error") return fail(passing_failure, "the model stopped with an error");
    is_complete |= !reason.empty() || (key == "message" && message.is_object());
    answer.is_cut_short |= is_one_of(reason, {"length", "model_length"});
    if (reason == "content_filter" && !answer.refusal) answer.refusal = "content filter";
    return {};
  }

  void read_reasoning(const Json& message) {
    if (const std::string& text = message["reasoning_content"].string(); !text.empty())
      append_to_member(answer.message.native, "reasoning_content", text);
    for (const Json& piece : message["reasoning_details"].items()) {
      Json* last = reasoning_details_.empty() ? nullptr : &reasoning_details_.back();
      if (!last || piece.contains("data") || (*last)["type"] != piece["type"] ||
          (*last)["index"] != piece["index"]) {
        reasoning_details_.push_back(piece);
        continue;
      }
      for (const char* key : {"text", "summary", "signature"})
        if (piece[key].is_string()) append_to_member(*last, key, piece[key].string());
    }
  }

  // Some servers number every call 0, and tell them apart only by id.
  void read_call(const Json& piece) {
    const int64_t index = piece["index"].integer();
    const std::string& id = piece["id"].string();
    const Json& function = piece["function"];
    const auto is_continued = [&](const Call& call) {
      return id.empty() ? call.index == index && function["name"].string().empty() : call.id == id;
    };
    const auto found = std::find_if(calls_.rbegin(), calls_.rend(), is_continued);
    Call& call = found == calls_.rend() ? calls_.emplace_back(index, id) : *found;
    if (call.name.empty()) call.name = function["name"].string();
    call.arguments +=
        function["arguments"].is_object() ? function["arguments"].dump() : function["arguments"].string();
    if (piece.contains("extra_content")) call.extra = piece["extra_content"];
  }

  std::vector<Call> calls_;
  Json::Array reasoning_details_;
};

}  // namespace

const Api chat_api{
    .address = [](const Model& model, bool) { return model.base_url + "/chat/completions"; },
    .body = body,
    .reader = make_reader<Reader>,
};

}  // namespace skiff::agent
