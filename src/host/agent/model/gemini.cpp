#include "base/strings.h"
#include "host/agent/model/providers.h"
#include "url/percent_encoding.h"

// Google's generateContent API.
namespace skiff::agent {
namespace {

std::string encoded(std::string_view text) { return url::percent_encode(text, url::EncodeSet::Component); }

std::string address(const Model& model, bool streams) {
  return concat(model.base_url, "/models/", encoded(replace_all(model.name, "models/", "")),
                streams ? ":streamGenerateContent?alt=sse" : ":generateContent");
}

Json inline_data(const Attachment& attachment) {
  return {{"inlineData", {{"mimeType", attachment.media_type}, {"data", attachment.base64}}}};
}

Json parts_of(const Message& message) {
  if (!message.native.is_null()) return message.native;
  Json parts = Json::array();
  for (const Attachment& attachment : message.attachments) parts.push(inline_data(attachment));
  if (!message.text.empty()) parts.push({{"text", message.text}});
  // The signature is Google's stand-in for calls that its model did not make.
  for (const ToolCall& call : message.calls)
    parts.push({{"functionCall", {{"id", call.id}, {"name", call.name}, {"args", call.arguments}}},
                {"thoughtSignature", "skip_thought_signature_validator"}});
  for (const ToolResult& result : message.results) {
    Json response{{"id", result.call_id},
                  {"name", result.name},
                  {"response", {{result.is_error ? "error" : "output", result.text}}}};
    if (result.picture) response.set("parts", Json::Array{inline_data(*result.picture)});
    parts.push({{"functionResponse", std::move(response)}});
  }
  return parts;
}

std::string thinking_level(std::string_view effort) {
  if (effort == "none") return "MINIMAL";
  return effort == "xhigh" ? "HIGH" : to_ascii_upper(effort);
}

Result<Json> body(const Model&, const Question& question) {
  Json contents;
  for (const Message& message : question.messages)
    contents.push(
        {{"role", message.role == Message::Role::Model ? "model" : "user"}, {"parts", parts_of(message)}});
  Json configuration{{"maxOutputTokens", question.max_tokens}};
  if (!question.effort.empty())
    configuration.set("thinkingConfig", {{"thinkingLevel", thinking_level(question.effort)}});
  Json request{{"contents", std::move(contents)}, {"generationConfig", std::move(configuration)}};
  if (!question.system.empty())
    request.set("systemInstruction", {{"parts", Json::Array{Json{{"text", question.system}}}}});

  Json functions;
  for (const auto& [name, description, schema] : question.tools)
    functions.push({{"name", name}, {"description", description}, {"parametersJsonSchema", schema}});
  if (!functions.is_null())
    request.set("tools", Json::Array{Json{{"functionDeclarations", std::move(functions)}}});
  return request;
}

// A stream's events have the shape of a whole response.
class Reader final : public AnswerReader {
 public:
  Result<void> read_whole(const Json& response) override { return read_event(response); }

  Result<void> read_event(const Json& response) override {
    if (const Json* counts = response.find("usageMetadata"))
      answer.usage = {(*counts)["promptTokenCount"].integer(),
                      (*counts)["candidatesTokenCount"].integer() + (*counts)["thoughtsTokenCount"].integer(),
                      (*counts)["cachedContentTokenCount"].integer()};
    const Json& candidate = response["candidates"].at(0);
    for (const Json& part : candidate["content"]["parts"].items()) read_part(part);

    const std::string& blocked = response["promptFeedback"]["blockReason"].string();
    const std::string& reason = blocked.empty() ? candidate["finishReason"].string() : blocked;
    if (reason.empty()) return {};
    if (reason.starts_with("MALFORMED_")) return fail(passing_failure, "the model's answer was malformed");
    is_complete = true;
    answer.is_cut_short = reason == "MAX_TOKENS";
    if (!is_one_of(reason, {"STOP", "MAX_TOKENS"})) answer.refusal = reason;
    return {};
  }

 private:
  void read_part(Json part) {
    if (!part["thought"].boolean()) answer.message.text += part["text"].string();
    if (Json* call = part.find("functionCall")) {
      if (!call->contains("id")) call->set("id", new_call_id());
      answer.message.calls.emplace_back((*call)["id"].string(), (*call)["name"].string())
          .set_arguments(call->contains("args") ? (*call)["args"].dump() : "");
    }
    if (part != Json{{"text", ""}}) answer.message.native.push(std::move(part));
  }
};

constexpr std::string_view listing_path = "/models?pageSize=1000";

Api::Listing read_listing(const Json& page) {
  Api::Listing listing;
  for (const Json& model : page["models"].items())
    if (std::ranges::contains(model["supportedGenerationMethods"].items(), Json("generateContent")))
      listing.models.push_back(replace_all(model["name"].string(), "models/", ""));
  if (const std::string& token = page["nextPageToken"].string(); !token.empty())
    listing.next = concat(listing_path, "&pageToken=", encoded(token));
  return listing;
}

}  // namespace

const Api gemini_api{
    .address = address,
    .body = body,
    .reader = make_reader<Reader>,
    .headers = [](const std::string& key) { return net::Headers{{"x-goog-api-key", key}}; },
    .listing_path = listing_path,
    .read_listing = read_listing,
    .shows_pictures = true,
};

}  // namespace skiff::agent
