// An engine process's requests, and the documents that it is given or must leave to another.
#include "base/strings.h"
#include "base/unicode.h"
#include "host/browser/light/engine_process.h"
#include "host/io/log.h"
#include "url/mime_type.h"

namespace skiff::browser {
namespace {

using channel::Type;

constexpr size_t max_open_fetches = 10000;
// Enough to tell markup by, and all that a sniffer reads.
constexpr size_t min_sniffed_bytes = 16;
constexpr size_t max_sniffed_bytes = 1024;

Json describe_head(const net::Response& response) {
  Json headers = Json::array();
  for (const auto& [name, value] : response.headers)
    headers.push(Json::Array{from_latin1(name), from_latin1(value)});
  return {{"status", response.status},
          {"statusText", from_latin1(response.status_text)},
          {"headers", std::move(headers)},
          {"protocol", response.protocol},
          {"remoteAddress", response.remote_address},
          {"remotePort", response.remote_port},
          {"fromCache", response.is_from_cache},
          {"verifiedCertificate", response.has_verified_certificate},
          {"wireDetails", response.has_wire_details}};
}

bool has_type(const net::Response& response) {
  return url::MimeType::extract(from_latin1(net::combined_header(response.headers, "Content-Type")))
      .has_value();
}

}  // namespace

Result<void> EngineProcess::start_fetch(uint32_t id, std::string_view method, Json params, std::string body) {
  if (fetches_.contains(id)) return fail("it reused the id of an open call");
  const bool adopts = method == "http.adopt";
  std::optional<Handover> adopted = adopts ? std::exchange(incoming_, std::nullopt) : std::nullopt;
  if (adopts && !adopted) return fail("it asked for a document that is not waiting for it");
  if (fetches_.size() >= max_open_fetches) {
    send_outcome(Type::Reply, id, fail(net::cause::other, "the page has too many requests open"));
  } else if (params["topLevelNavigation"].boolean() && !find_tenant(params["targetId"])) {
    send_outcome(Type::Reply, id, fail(net::cause::other, "this process has no such tab"));
  } else {
    fetches_.try_emplace(id);
    const io::Jobs::Id job = jobs_.start(adopted ? serve_adoption(id, std::move(*adopted))
                                                 : serve_fetch(id, std::move(params), std::move(body)));
    if (const auto fetch = fetches_.find(id); fetch != fetches_.end()) fetch->second.job = job;
  }
  return {};
}

void EngineProcess::cancel_fetch(uint32_t id) {
  if (const auto fetch = fetches_.extract(id)) jobs_.cancel(fetch.mapped().job);
  for (Tenant& each : tenants_) {
    if (id != each.document_call) continue;
    each.outgoing.reset();
    each.loader->document().end({});
  }
}

Task<> EngineProcess::serve_fetch(uint32_t id, Json params, std::string body) {
  const std::shared_ptr<TabLoader> loader = tenant(params["targetId"]).loader;
  Result<net::Response> response = co_await loader->fetch(params, std::move(body));
  Result<void> outcome = response.transform([](const net::Response&) {});
  const bool is_top_level = params["topLevelNavigation"].boolean();
  if (response && !net::is_redirect(*response) &&
      (is_top_level || params["destination"].string() == "iframe")) {
    const url::Url url = url::Url::parse(params["url"].string()).value_or(url::Url());
    Tenant* tab = is_top_level ? find_tenant(params["targetId"]) : nullptr;
    if (is_top_level && !tab) {
      outcome = fail(net::cause::other, "the tab has closed");
    } else if (tab && tab->owner->needs_fresh_process(url)) {
      outcome = co_await offer_fresh_process(id, params["targetId"], {url, std::move(*response)});
      if (outcome) co_return void(fetches_.erase(id));
    } else {
      grant(url, is_top_level);
      if (tab) begin_document(*tab, id);
    }
  }
  if (!outcome) {
    log::info("http", concat(params["url"].string(), " failed: ", net::describe(outcome.error())));
    send_outcome(Type::Reply, id, std::unexpected(outcome.error()));
    fetches_.erase(id);
    co_return;
  }
  send_outcome(Type::Reply, id, describe_head(*response));
  co_await finish_fetch(id, *response->body);
}

void EngineProcess::grant(const url::Url& document, bool is_top_level) {
  grants_.add(document);
  if (!is_top_level) return;
  last_page_ = document;
  ++page_count_;
}

void EngineProcess::begin_document(Tenant& tab, uint32_t id) {
  if (std::exchange(tab.outgoing, std::nullopt)) send_outcome(Type::End, tab.document_call, Json());
  tab.document_call = id;
  tab.loader->document().begin();
}

// The engine still decides whether the response is a page, and needs the start of one that has no type.
Task<Result<void>> EngineProcess::offer_fresh_process(uint32_t id, Json target_id, Handover handover) {
  std::string& start = handover.start;
  while (!has_type(handover.response) && trim(start).size() < min_sniffed_bytes &&
         start.size() < max_sniffed_bytes) {
    const std::string part = CO_TRY(handover.response.body->read());
    if (part.empty()) break;
    start += part;
  }
  Tenant* tab = find_tenant(target_id);
  if (!tab) co_return fail(net::cause::other, "the tab has closed");
  begin_document(*tab, id);
  send_outcome(Type::Reply, id,
               describe_head(handover.response)
                   .set("freshProcess", true)
                   .set("start", from_latin1(start.substr(0, max_sniffed_bytes))));
  tab->outgoing = std::move(handover);
  co_return {};
}

void EngineProcess::enter(Handover handover, Json state, Json settings) {
  grant(handover.url, /*is_top_level=*/true);
  notify("process.enter", {{"targetId", tenants_.front().id},
                           {"url", handover.url.href()},
                           {"head", describe_head(handover.response)},
                           {"settings", std::move(settings)},
                           {"state", std::move(state)}});
  incoming_ = std::move(handover);
}

Task<> EngineProcess::serve_adoption(uint32_t id, Handover handover) {
  begin_document(tenants_.front(), id);
  send_outcome(Type::Reply, id, Json::object());
  if (!handover.start.empty()) send(Type::Data, id, {}, handover.start);
  co_await finish_fetch(id, *handover.response.body);
}

Task<> EngineProcess::finish_fetch(uint32_t id, net::Body& body) {
  const Result<void> streamed = co_await stream_body(id, body);
  for (Tenant& each : tenants_) {
    if (id != each.document_call) continue;
    each.document_call = 0;
    each.loader->document().end(streamed ? "" : net::describe(streamed.error()));
  }
  send_outcome(Type::End, id, streamed.transform([] { return Json(); }));
  fetches_.erase(id);
}

Task<Result<void>> EngineProcess::stream_body(uint32_t id, net::Body& body) {
  Fetch& fetch = fetches_.at(id);
  for (;;) {
    const std::string part = CO_TRY(body.read());
    if (part.empty()) co_return {};
    while (fetch.credit <= 0) co_await fetch.credited.changed();
    fetch.credit -= std::ssize(part);
    send(Type::Data, id, {}, part);
  }
}

}  // namespace skiff::browser
