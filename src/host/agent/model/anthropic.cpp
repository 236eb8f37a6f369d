#include "base/strings.h"
#include "host/agent/model/providers.h"
#include "url/percent_encoding.h"

// Anthropic's Messages API.
namespace skiff::agent {
namespace {

Json text_block(std::string_view text) { return {{"type", "text"}, {"text", text}}; }

Result<Json> media_block(const Model& model, const Attachment& attachment) {
  const bool is_pdf = attachment.media_type == "application/pdf";
  if (!is_pdf && !is_one_of(attachment.media_type, {"image/png", "image/jpeg", "image/gif", "image/webp"}))
    return cannot_attach(model, attachment);
  return Json{
      {"type", is_pdf ? "document" : "image"},
      {"source", {{"type", "base64"}, {"media_type", attachment.media_type}, {"data", attachment.base64}}}};
}

Result<Json::Array> blocks_of(const Model& model, const Message& message) {
  if (!message.native.is_null()) return message.native.items();
  Json::Array blocks;
  for (const Attachment& attachment : message.attachments)
    blocks.push_back(TRY(media_block(model, attachment)));
  if (!trim(message.text).empty()) blocks.push_back(text_block(message.text));
  for (const ToolCall& call : message.calls)
    blocks.push_back({{"type", "tool_use"}, {"id", call.id}, {"name", call.name}, {"input", call.arguments}});
  for (const ToolResult& result : message.results) {
    Json content = Json::Array{text_block(result.text)};
    if (result.picture) content.push(TRY(media_block(model, *result.picture)));
    blocks.push_back({{"type", "tool_result"},
                      {"tool_use_id", result.call_id},
                      {"content", std::move(content)},
                      {"is_error", result.is_error}});
  }
  return blocks;
}

Result<Json> body(const Model& model, const Question& question) {
  // One mark caches the tools and the system prompt, and another the conversation so far.
  const Json cache_mark{{"type", "ephemeral"}};
  Json request{{"model", model.name}, {"max_tokens", question.max_tokens}, {"stream", question.streams}};
  if (!trim(question.system).empty())
    request.set("system", Json::Array{text_block(question.system).set("cache_control", cache_mark)});
  Json messages;
  for (const Message& message : question.messages) {
    Json::Array blocks = TRY(blocks_of(model, message));
    if (&message == &question.messages.back() && !question.tools.empty() && !blocks.empty())
      blocks.back().set("cache_control", cache_mark);
    messages.push({{"role", message.role == Message::Role::Model ? "assistant" : "user"},
                   {"content", std::move(blocks)}});
  }
  request.set("messages", std::move(messages));

  Json tools;
  for (const auto& [name, description, schema] : question.tools)
    tools.push({{"name", name}, {"description", description}, {"input_schema", schema}});
  if (!tools.is_null()) request.set("tools", std::move(tools));
  if (question.effort.empty()) return request;
  request.set("thinking", {{"type", question.effort == "none" ? "disabled" : "adaptive"}});
  if (question.effort != "none")
    request.set("output_config", {{"effort", question.effort == "minimal" ? "low" : question.effort}});
  return request;
}

class Reader final : public AnswerReader {
 public:
  Result<void> read_whole(const Json& message) override {
    for (const Json& block : message["content"].items()) start_block(block);
    read_usage(message["usage"]);
    read_stop(message);
    return {};
  }

  Result<void> read_event(const Json& event) override {
    const std::string& type = event["type"].string();
    if (type == "message_start") read_usage(event["message"]["usage"]);
    if (type == "content_block_start") start_block(event["content_block"]);
    if (type == "content_block_delta") {
      const auto index = static_cast<size_t>(event["index"].integer());
      if (index >= blocks_.size())
        return fail(passing_failure, "the stream continued a block that it never began");
      extend(blocks_[index], event["delta"]);
    }
    if (type == "message_delta") {
      read_usage(event["usage"]);
      read_stop(event["delta"]);
    }
    return {};
  }

  void finish() override {
    for (auto& [block, streamed_input] : blocks_) {
      if (block["type"].string() == "tool_use") {
        ToolCall& call = answer.message.calls.emplace_back(block["id"].string(), block["name"].string());
        call.set_arguments(streamed_input.empty() ? block["input"].dump() : streamed_input);
        block.set("input", call.arguments);
      }
      // The API sends blank text, but does not take it back.
      if (block["type"].string() != "text" || !trim(block["text"].string()).empty())
        answer.message.native.push(std::move(block));
    }
  }

 private:
  struct Block {
    Json content;
    std::string streamed_input;
  };

  void start_block(const Json& content) {
    blocks_.push_back({content});
    answer.message.text += content["text"].string();
  }

  void extend(Block& block, const Json& delta) {
    for (const char* key : {"text", "thinking", "signature"})
      if (delta.contains(key)) append_to_member(block.content, key, delta[key].string());
    block.streamed_input += delta["partial_json"].string();
    answer.message.text += delta["text"].string();
  }

  // The counts are totals so far, and an event leaves out those that it does not change.
  void read_usage(const Json& counts) {
    Usage& usage = answer.usage;
    uncached_ = counts["input_tokens"].integer(uncached_);
    usage.cached = counts["cache_read_input_tokens"].integer(usage.cached);
    usage.cache_creation = counts["cache_creation_input_tokens"].integer(usage.cache_creation);
    usage.completion = counts["output_tokens"].integer(usage.completion);
    usage.prompt = uncached_ + usage.cached + usage.cache_creation;
  }

  void read_stop(const Json& holder) {
    const std::string& reason = holder["stop_reason"].string();
    is_complete = !reason.empty();
    answer.is_cut_short = is_one_of(reason, {"max_tokens", "model_context_window_exceeded"});
    if (reason == "refusal") answer.refusal = holder["stop_details"]["explanation"].string();
  }

  std::vector<Block> blocks_;
  int64_t uncached_ = 0;
};

constexpr std::string_view listing_path = "/models?limit=1000";

Api::Listing read_listing(const Json& page) {
  Api::Listing listing = Api::read_data_listing(page);
  if (page["has_more"].boolean())
    listing.next = concat(
        listing_path, "&after_id=", url::percent_encode(page["last_id"].string(), url::EncodeSet::Component));
  return listing;
}

}  // namespace

const Api anthropic_api{
    .address = [](const Model& model, bool) { return model.base_url + "/messages"; },
    .body = body,
    .reader = make_reader<Reader>,
    .headers =
        [](const std::string& key) {
          return net::Headers{{"x-api-key", key}, {"anthropic-version", "2023-06-01"}};
        },
    .listing_path = listing_path,
    .read_listing = read_listing,
    .shows_pictures = true,
};

}  // namespace skiff::agent
