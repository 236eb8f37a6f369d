#include "host/agent/model/client.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "base/version.h"
#include "host/io/process.h"
#include "host/io/stream.h"

namespace skiff::agent {
namespace {

constexpr ErrorKind bad_request{"BadRequest"};
constexpr int max_attempts = 6;
constexpr io::Milliseconds first_delay = 2000;
constexpr io::Milliseconds max_delay = 60000;
// A local model on a CPU can take minutes.
constexpr io::Milliseconds answer_time = 900000;
constexpr size_t max_body_bytes = 64U << 20U;
constexpr size_t max_explanation_bytes = 600;
constexpr int max_listing_pages = 50;

Error network_failure(const Error& error) {
  using namespace net::cause;
  const std::array passing{resolve_host, connect, timed_out, empty_response, truncated, connection_lost};
  return {std::ranges::contains(passing, error.kind) ? passing_failure : ErrorKind(), net::describe(error)};
}

// Providers put their reason in one of a few places.
std::string explanation_in(const Json& body, std::string_view text) {
  for (const Json* place : {&body["error"]["message"], &body["error"], &body["message"], &body["detail"]}) {
    if (!place->is_string()) continue;
    text = place->string();
    break;
  }
  return strip_and_collapse_whitespace(truncate_utf8(text, max_explanation_bytes));
}

Error http_failure(int status, std::string_view text) {
  ErrorKind kind;
  if (std::ranges::contains(std::array{429, 500, 502, 503, 504, 529}, status)) kind = passing_failure;
  if (status == 400 || status == 422) kind = bad_request;
  const std::string explanation = explanation_in(Json::parse(text).value_or(Json()), text);
  return {kind, concat("HTTP ", status, explanation.empty() ? "" : ": ", explanation)};
}

// An error can also arrive under status 200, once a stream has begun.
Result<Json> parse_payload(std::string_view text) {
  Result<Json> payload = Json::parse(text);
  if (!payload) return fail(passing_failure, "the response is not JSON: " + explanation_in({}, text));
  if (!(*payload)["error"].is_null() && !payload->contains("status"))
    return fail(passing_failure, explanation_in(*payload, text));
  return payload;
}

// Cuts a stream into the JSON texts of its events.
class EventSplitter {
 public:
  explicit EventSplitter(Api::Framing framing) : framing_(framing) {}

  // The empty string is the end.
  std::vector<std::string> feed(std::string_view bytes) {
    std::vector<std::string> events;
    for (const std::string& raw : lines_.feed(bytes.empty() ? "\n\n" : bytes)) {
      const std::string_view line = trim(raw);
      if (framing_ == Api::Framing::JsonLines) data_ = line;
      if (framing_ == Api::Framing::ServerSentEvents && !line.empty()) {
        if (line.starts_with("data:")) data_ += concat(line.substr(5), "\n");
        continue;
      }
      if (!is_one_of(trim(data_), {"", "[DONE]"})) events.push_back(data_);
      data_.clear();
    }
    return events;
  }

 private:
  Api::Framing framing_;
  io::RecordSplitter lines_{'\n'};
  std::string data_;
};

Task<Result<void>> read_stream(net::Body& body, Api::Framing framing, AnswerReader& reader,
                               const ModelClient::Listener& listener) {
  EventSplitter splitter(framing);
  size_t told = 0;
  for (bool has_ended = false; !has_ended;) {
    const Result<std::string> bytes = co_await body.read();
    if (!bytes && reader.is_complete) break;
    has_ended = CO_UNWRAP(bytes.transform_error(network_failure)).empty();
    for (const std::string& event : splitter.feed(*bytes)) {
      CO_UNWRAP(reader.read_event(CO_UNWRAP(parse_payload(event))));
      const std::string_view text = reader.answer.message.text;
      if (text.size() > told) listener.on_text(text.substr(std::exchange(told, text.size())));
    }
  }
  co_return {};
}

// Notes a setting that the refusal is about, and gives the name of it.
std::optional<std::string_view> drop_refused_setting(Model& model, const Error& refusal) {
  const std::string text = to_ascii_lower(refusal.message);
  if (text.contains("max_completion_tokens") && std::exchange(model.takes_max_tokens, false))
    return "max_tokens";
  const bool is_about_effort =
      text.contains("think") || text.contains("reasoning") || text.contains("effort");
  if (is_about_effort && std::exchange(model.takes_effort, false)) return "the effort setting";
  return std::nullopt;
}

// A provider may quote the key that it refuses.
Error for_user(const Model& model, std::string message) {
  constexpr size_t min_key_bytes = 8;
  if (model.key.size() >= min_key_bytes) message = replace_all(message, model.key, "<key>");
  return {{}, concat(model.provider->name, ": ", message)};
}

}  // namespace

ModelClient::ModelClient(const net::Options& page_options)
    : options_{.proxy = page_options.proxy,
               .proxy_bearer_token = page_options.proxy_bearer_token,
               .trusted_certificates = page_options.trusted_certificates,
               .max_response_bytes = max_body_bytes} {}

Task<Result<net::Response>> ModelClient::send(const Model& model, net::Request request) {
  request.headers = model.api().headers(model.key);
  request.headers.emplace_back("User-Agent", concat("Skiff/", version()));
  if (!request.body.empty()) request.headers.emplace_back("Content-Type", "application/json");
  if (const auto payer = io::environment_variable("HF_BILL_TO");
      payer && model.provider->name == "huggingface")
    request.headers.emplace_back("X-HF-Bill-To", *payer);

  asked_delay_.reset();
  net::Response response =
      CO_UNWRAP((co_await transport_.send(std::move(request))).transform_error(network_failure));
  if (response.status == 200) co_return response;
  if (const auto seconds = parse_integer(net::find_header(response.headers, "Retry-After").value_or("")))
    asked_delay_ = std::clamp<int64_t>(*seconds, 0, max_delay / 1000) * 1000;
  const std::string text = (co_await net::read_all(*response.body, max_body_bytes)).value_or("");
  co_return std::unexpected(http_failure(response.status, text));
}

Task<Result<Answer>> ModelClient::ask_once(const Model& model, const Question& question,
                                           const Listener& listener) {
  const Api& api = model.api();
  net::Request request{.url = CO_UNWRAP(net::parse_url(api.address(model, question.streams))),
                       .method = "POST",
                       .body = CO_UNWRAP(api.body(model, question)).dump(),
                       .timeout = answer_time};
  const net::Response response = CO_TRY(send(model, std::move(request)));
  const std::unique_ptr<AnswerReader> reader = api.reader();
  // Tokens are paid for even if the answer breaks off or is cancelled.
  const std::shared_ptr<void> on_exit(nullptr, [&](void*) { usage += reader->answer.usage; });

  // Some servers answer whole whatever they are asked.
  const bool is_whole =
      !question.streams || (api.framing == Api::Framing::ServerSentEvents &&
                            net::combined_header(response.headers, "Content-Type").contains("json"));
  if (is_whole) {
    const Result<std::string> text = co_await net::read_all(*response.body, max_body_bytes);
    const Json payload = CO_UNWRAP(parse_payload(CO_UNWRAP(text.transform_error(network_failure))));
    CO_UNWRAP(reader->read_whole(payload));
    if (!reader->is_complete)
      co_return fail("the response holds no answer: " + explanation_in(payload, *text));
    if (question.streams) listener.on_text(reader->answer.message.text);
  } else {
    CO_TRY(read_stream(*response.body, api.framing, *reader, listener));
    if (!reader->is_complete) co_return fail(passing_failure, "the stream ended before the answer did");
  }
  reader->finish();
  co_return reader->answer;
}

Task<Result<Answer>> ModelClient::ask(Model& model, Question question, Listener listener) {
  for (int attempt = 1;;) {
    if (!model.takes_effort) question.effort = {};
    Result<Answer> answer = co_await ask_once(model, question, listener);
    if (answer) co_return answer;
    const Error failure = for_user(model, answer.error().message);
    if (answer.error().kind == bad_request) {
      const auto setting = drop_refused_setting(model, failure);
      if (!setting) co_return std::unexpected(failure);
      listener.on_retry(concat(failure.message, "; asking without ", *setting));
      continue;
    }
    if (answer.error().kind != passing_failure) co_return std::unexpected(failure);
    if (attempt == max_attempts) co_return fail(concat(failure.message, " (", max_attempts, " attempts)"));
    const io::Milliseconds delay = asked_delay_.value_or(std::min(first_delay << (attempt - 1), max_delay));
    ++attempt;
    listener.on_retry(concat(failure.message, "; trying again in ", delay / 1000, " s"));
    co_await io::sleep(delay);
  }
}

Task<Result<std::vector<std::string>>> ModelClient::list_models(const Model& model,
                                                                io::Milliseconds timeout) {
  const auto explain = [&model](const Error& error) { return for_user(model, error.message); };
  std::vector<std::string> names;
  std::string path(model.api().listing_path);
  for (int page = 0; page < max_listing_pages && !path.empty(); ++page) {
    net::Request request{.url = CO_UNWRAP(net::parse_url(model.base_url + path)), .timeout = timeout};
    const net::Response response =
        CO_UNWRAP((co_await send(model, std::move(request))).transform_error(explain));
    const Result<std::string> text = co_await net::read_all(*response.body, max_body_bytes);
    Api::Listing listing =
        model.api().read_listing(CO_UNWRAP(text.and_then(parse_payload).transform_error(explain)));
    names.insert(names.end(), listing.models.begin(), listing.models.end());
    path = std::move(listing.next);
  }
  std::erase(names, "");
  std::ranges::sort(names);
  co_return names;
}

}  // namespace skiff::agent
