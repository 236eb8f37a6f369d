#include "base/strings.h"
#include "base/unicode.h"
#include "engine/devtools/session.h"
#include "engine/page/page.h"
#include "engine/runtime/clock.h"
#include "engine/web/dom/document.h"

namespace skiff::devtools {
namespace {

// Older bodies make way for newer ones.
constexpr size_t max_kept_bytes = 100U << 20U;
constexpr size_t max_kept_bodies = 5000;

Json to_object(const web::HeaderList& headers) {
  Json object = Json::object();
  for (const auto& [name, value] : headers)
    object.set(name, object.contains(name) ? concat(object[name].string(), '\n', value) : value);
  return object;
}

std::string_view resource_type(const web::FetchRequest& request) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 10> types{
      {{"document", "Document"},
       {"iframe", "Document"},
       {"script", "Script"},
       {"style", "Stylesheet"},
       {"image", "Image"},
       {"font", "Font"},
       {"fetch", "Fetch"},
       {"xmlhttprequest", "XHR"},
       {"eventsource", "EventSource"},
       {"beacon", "Ping"}}};
  for (const auto& [name, type] : types)
    if (name == (request.destination.empty() ? request.initiator_type : request.destination)) return type;
  return "Other";
}

Json describe_response(const web::ResponseHead& head) {
  const std::optional<url::MimeType> type = head.headers.mime_type();
  return {{"url", head.url.href_without_fragment()},
          {"status", head.status},
          {"statusText", head.status_text},
          {"headers", to_object(head.headers)},
          {"mimeType", type ? type->essence() : ""},
          {"charset", type ? type->parameter("charset").value_or("") : ""},
          {"connectionReused", false},
          {"connectionId", 0},
          {"remoteIPAddress", head.remote_address},
          {"remotePort", head.remote_port},
          {"encodedDataLength", 0},
          {"protocol", head.protocol},
          {"securityState", head.url.origin().is_potentially_trustworthy() ? "secure" : "insecure"}};
}

class NetworkDomain final : public Domain {
 public:
  using Domain::Domain;

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    return dispatch(method, command,
                    {{"enable", &NetworkDomain::enable},
                     {"disable", &NetworkDomain::disable},
                     {"getResponseBody", &NetworkDomain::get_response_body}});
  }

 private:
  struct Body {
    std::string request_id;
    std::string bytes;
    size_t received = 0;
    bool is_finished = false;
  };

  Outcome enable(const Command& command) {
    is_enabled_ = true;
    byte_limit_ = command.params["maxTotalBufferSize"].integer(max_kept_bytes);
    return {};
  }

  Outcome disable(const Command&) {
    is_enabled_ = false;
    bodies_.clear();
    kept_bytes_ = 0;
    return {};
  }

  Body* find_body(std::string_view request_id) {
    const auto found = std::find_if(bodies_.rbegin(), bodies_.rend(),
                                    [request_id](const Body& body) { return body.request_id == request_id; });
    return found == bodies_.rend() ? nullptr : &*found;
  }

  Outcome get_response_body(const Command& command) {
    const Body* body = find_body(TRY(command.string("requestId")));
    if (!body) return fail("No resource with given identifier found");
    if (!body->is_finished) return fail("No data found for resource with given identifier");
    if (body->bytes.size() != body->received) return fail("Request content was evicted from inspector cache");
    const bool is_text = is_valid_utf8(body->bytes);
    return Json{{"body", is_text ? body->bytes : base64_encode(body->bytes)}, {"base64Encoded", !is_text}};
  }

  void make_room() {
    for (auto body = bodies_.begin(); body != bodies_.end() && kept_bytes_ > byte_limit_; ++body)
      kept_bytes_ -= std::exchange(body->bytes, {}).size();
    if (bodies_.size() <= max_kept_bodies) return;
    kept_bytes_ -= bodies_.front().bytes.size();
    bodies_.pop_front();
  }

  void will_send(const page::Request& request, const web::ResponseHead* redirect) override {
    if (!is_enabled_) return;
    const web::FetchRequest& sent = request.fetch.request();
    Json details{{"url", sent.url.href_without_fragment()},
                 {"method", sent.method},
                 {"headers", to_object(request.fetch.sent_headers())},
                 {"initialPriority", "High"},
                 {"referrerPolicy",
                  sent.referrer_policy.empty() ? "strict-origin-when-cross-origin" : sent.referrer_policy}};
    if (const auto fragment = sent.url.fragment()) details.set("urlFragment", concat('#', *fragment));
    if (sent.body) details.set("hasPostData", true).set("postData", *sent.body);
    const page::Frame* frame = page().find_frame(request.frame_id);
    Json event{{"requestId", request.id},
               {"loaderId", request.loader_id},
               {"documentURL",
                (frame && request.id != request.loader_id ? frame->document().url() : sent.url).href()},
               {"request", details},
               {"timestamp", timestamp()},
               {"wallTime", runtime::page_wall_time_ms() / 1000},
               {"initiator", {{"type", "other"}}},
               {"redirectHasExtraInfo", false},
               {"type", resource_type(sent)},
               {"frameId", request.frame_id}};
    if (redirect) event.set("redirectResponse", describe_response(*redirect));
    emit("Network.requestWillBeSent", event);
  }

  void did_receive_response(const page::Request& request, const web::ResponseHead& head) override {
    if (!is_enabled_) return;
    bodies_.push_back({request.id});
    make_room();
    emit("Network.responseReceived", {{"requestId", request.id},
                                      {"loaderId", request.loader_id},
                                      {"timestamp", timestamp()},
                                      {"type", resource_type(request.fetch.request())},
                                      {"response", describe_response(head)},
                                      {"hasExtraInfo", false},
                                      {"frameId", request.frame_id}});
  }

  void did_receive_data(const page::Request& request, std::string_view bytes) override {
    Body* body = find_body(request.id);
    if (!body) return;
    if (body->bytes.size() == body->received) {
      body->bytes += bytes;
      kept_bytes_ += bytes.size();
    }
    body->received += bytes.size();
    make_room();
    emit("Network.dataReceived", {{"requestId", request.id},
                                  {"timestamp", timestamp()},
                                  {"dataLength", bytes.size()},
                                  {"encodedDataLength", 0}});
  }

  void did_finish(const page::Request& request) override {
    Body* body = find_body(request.id);
    if (body) body->is_finished = true;
    emit("Network.loadingFinished", {{"requestId", request.id},
                                     {"timestamp", timestamp()},
                                     {"encodedDataLength", body ? body->received : 0}});
  }

  void did_fail(const page::Request& request, const Error& error) override {
    emit("Network.loadingFailed", {{"requestId", request.id},
                                   {"timestamp", timestamp()},
                                   {"type", resource_type(request.fetch.request())},
                                   {"errorText", page::describe_failure(error)},
                                   {"canceled", error.kind == FetchError::Aborted}});
  }

  std::deque<Body> bodies_;
  size_t kept_bytes_ = 0;
  size_t byte_limit_ = max_kept_bytes;
};

}  // namespace

std::unique_ptr<Domain> make_network_domain(Session& session) {
  return std::make_unique<NetworkDomain>(session);
}

}  // namespace skiff::devtools
