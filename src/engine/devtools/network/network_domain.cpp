#include "base/net_error.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "engine/devtools/network/descriptions.h"
#include "engine/devtools/network/kept_bodies.h"
#include "engine/devtools/session.h"
#include "engine/page/page.h"
#include "engine/runtime/clock.h"
#include "engine/web/dom/document.h"
#include "engine/web/fetch/request_labels.h"

namespace skiff::devtools {
namespace {

// Twice over, as text and as base64, it must fit in one message.
constexpr size_t max_shown_post_data_bytes = 64U << 20U;

// The log of a page's requests. The host does all that changes them, and adds cookies and WebSockets.
class NetworkDomain final : public Domain {
 public:
  using Domain::Domain;

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    return dispatch(method, command,
                    {{"enable", &NetworkDomain::enable},
                     {"disable", &NetworkDomain::disable},
                     {"setExtraHTTPHeaders", &NetworkDomain::set_extra_headers},
                     {"getRequestPostData", &NetworkDomain::get_post_data},
                     {"getResponseBody", &NetworkDomain::get_response_body}});
  }

 private:
  Outcome enable(const Command& command) {
    is_enabled_ = true;
    kept_.total_limit = command.params["maxTotalBufferSize"].integer(KeptBodies::default_limit);
    kept_.limit_for_each = command.params["maxResourceBufferSize"].integer(KeptBodies::default_limit);
    const size_t asked = command.params["maxPostDataSize"].integer();
    max_post_data_bytes_ = std::min(asked == 0 ? SIZE_MAX : asked, max_shown_post_data_bytes);
    return {};
  }

  Outcome disable(const Command&) {
    is_enabled_ = false;
    kept_ = {};
    extra_headers_ = {};
    return {};
  }

  Outcome set_extra_headers(const Command& command) {
    extra_headers_ = command.params["headers"];
    return {};
  }

  Outcome get_post_data(const Command& command) {
    const KeptBodies::Entry* entry = kept_.find(TRY(command.string("requestId")));
    if (!entry) return fail("No resource with given id was found");
    if (!entry->post_data || entry->post_data->empty()) return fail("No post data available for the request");
    const bool is_text = is_valid_utf8(*entry->post_data);
    return Json{{"postData", is_text ? *entry->post_data : base64_encode(*entry->post_data)},
                {"base64Encoded", !is_text}};
  }

  Outcome get_response_body(const Command& command) {
    const KeptBodies::Entry* entry = kept_.find(TRY(command.string("requestId")));
    if (!entry) return fail("No resource with given identifier found");
    if (!entry->is_finished) return fail("No data found for resource with given identifier");
    if (entry->bytes.size() != entry->received)
      return fail("Request content was evicted from inspector cache");
    return describe_body(entry->bytes, entry->type, entry->must_be_text);
  }

  void emit_for(const page::Request& request, std::string_view event, Json params) const {
    emit(event, params.set("requestId", request.id).set("timestamp", timestamp()));
  }

  // A preflight belongs to the network, and not to a frame.
  static Json place_of(const page::Request& request) {
    if (request.fetch.preflight_for() != 0) return {{"loaderId", ""}};
    return {{"loaderId", request.loader_id}, {"frameId", request.frame_id}};
  }

  void will_send(const page::Request& request, const web::ResponseHead* redirect) override {
    if (!is_enabled_) return;
    const web::FetchRequest& sent = request.fetch.request();
    const bool is_preflight = request.fetch.preflight_for() != 0;
    const page::Frame* frame = is_preflight ? nullptr : page().find_frame(request.frame_id);
    const url::Url& document = frame && request.id != request.loader_id ? frame->document().url() : sent.url;
    Json event = place_of(request);
    event.set("documentURL", document.href_without_fragment())
        .set("request", describe_request(request.fetch, extra_headers_, max_post_data_bytes_))
        .set("wallTime", runtime::page_wall_time_ms() / 1000)
        .set("initiator", describe_initiator(request.fetch, {page().main_frame().id()}))
        .set("redirectHasExtraInfo", redirect && redirect->has_wire_details)
        .set("type", is_preflight ? "Other" : web::resource_type(request.fetch));
    KeptBodies::Entry& entry = kept_.begin_hop(request.id, sent.body);
    if (redirect) event.set("redirectResponse", describe_response(*redirect, entry.started));
    entry.started = timestamp();
    emit_for(request, "Network.requestWillBeSent", std::move(event));
  }

  void did_receive_response(const page::Request& request, const web::ResponseHead& head) override {
    KeptBodies::Entry* entry = kept_.find(request.id);
    if (!entry) return;
    const std::string_view type = web::resource_type(request.fetch);
    entry->type = head.mime_type();
    entry->must_be_text = is_one_of(type, {"Script", "Stylesheet"}) || (type == "Document" && !entry->type);
    if (entry->type && entry->type->essence() == "text/event-stream") entry->events.emplace();
    const bool is_subresource = !is_one_of(type, {"Document", "Fetch", "XHR"});
    if (is_subresource && (head.is_from_cache || head.url.scheme() == "data"))
      emit("Network.requestServedFromCache", {{"requestId", request.id}});
    emit_for(request, "Network.responseReceived",
             place_of(request)
                 .set("type", type)
                 .set("response", describe_response(head, entry->started))
                 .set("hasExtraInfo", head.has_wire_details));
  }

  void did_receive_data(const page::Request& request, std::string_view bytes) override {
    KeptBodies::Entry* entry = kept_.find(request.id);
    if (!entry) return;
    kept_.append(*entry, bytes);
    emit_for(request, "Network.dataReceived", {{"dataLength", bytes.size()}, {"encodedDataLength", 0}});
    if (!entry->events) return;
    web::EventStreamParser& events = *entry->events;
    while (const auto message = events.next(bytes))
      emit_for(request, "Network.eventSourceMessageReceived",
               {{"eventName", message->type}, {"eventId", events.last_event_id}, {"data", message->data}});
  }

  void did_finish(const page::Request& request) override {
    KeptBodies::Entry* entry = kept_.find(request.id);
    if (entry) entry->is_finished = true;
    emit_for(request, "Network.loadingFinished", {{"encodedDataLength", entry ? entry->received : 0}});
  }

  void did_fail(const page::Request& request, const Error& error) override {
    if (!is_enabled_) return;
    const std::string_view blocked = page::blocked_reason(error);
    Json event{{"type", web::resource_type(request.fetch)},
               {"errorText", blocked.empty() ? net_error_of(error).text : ""},
               {"canceled", error.kind == FetchError::Aborted},
               {"cause", page::describe_failure(error)}};
    if (!blocked.empty()) event.set("blockedReason", blocked);
    if (request.id != request.loader_id && error.kind == failed_by_client) {
      if (error.message == "BlockedByResponse") event.set("blockedReason", "other");
      if (error.message == "BlockedByClient")
        event.set("blockedReason", "inspector").set("errorText", "net::ERR_BLOCKED_BY_CLIENT.Inspector");
    }
    if (error.kind == FetchError::Cors) event.set("corsErrorStatus", describe_cors_failure(error));
    emit_for(request, "Network.loadingFailed", std::move(event));
  }

  KeptBodies kept_;
  Json extra_headers_;
  size_t max_post_data_bytes_ = max_shown_post_data_bytes;
};

}  // namespace

std::unique_ptr<Domain> make_network_domain(Session& session) {
  return std::make_unique<NetworkDomain>(session);
}

}  // namespace skiff::devtools
