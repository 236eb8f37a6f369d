#include "host/serve/cdp_endpoints.h"

#include "base/strings.h"
#include "host/cdp/schema.h"
#include "host/serve/web_socket.h"
#include "url/percent_encoding.h"

namespace skiff::serve {
namespace {

constexpr ErrorKind not_found{"NotFound"};
constexpr std::string_view page_prefix = "/devtools/page/";

std::string random_uuid() {
  std::string text = to_ascii_lower(io::random_hex(16));
  for (const size_t at : {8, 13, 18, 23}) text.insert(at, "-");
  return text;
}

// A client that had no way to send a header here has none for the socket either.
std::string token_query(const HttpRequest& request) {
  const std::optional<std::string> token = query_parameter(request, "token");
  if (!token) return {};
  std::string query = "?token=";
  url::append_percent_encoded(query, *token, url::EncodeSet::Component);
  return query;
}

// The whole query is the address.
std::string address_to_open(const HttpRequest& request) {
  std::string_view query = request.target;
  query.remove_prefix(std::min(query.find('?'), query.size() - 1) + 1);
  if (query.starts_with("token=")) query.remove_prefix(std::min(query.find('&'), query.size() - 1) + 1);
  const std::optional<url::Url> url = url::Url::parse(url::percent_decode(query));
  return url ? url->href() : "about:blank";
}

HttpResponse with_json(std::string body) {
  return {200, {{"Content-Type", "application/json; charset=UTF-8"}}, std::move(body)};
}

// The browser of one socket.
struct OwnBrowser {
  std::unique_ptr<driver::Launcher> launcher;
  std::shared_ptr<driver::BrowserLink> link;
  RelayGroup sockets;
};

Task<Result<std::shared_ptr<OwnBrowser>>> start_own_browser(driver::Launcher& shared,
                                                            browser::Browser& running) {
  auto own = std::make_shared<OwnBrowser>();
  if (std::unique_ptr<browser::Browser> sibling = running.make_sibling()) {
    own->link = std::make_shared<driver::BrowserLink>(std::move(sibling));
  } else {
    browser::Options options = shared.options();
    if (!options.cdp_endpoint.empty())
      co_return fail("with --cdp-endpoint there is only one browser; /json/version has its address");
    options.chromium_profile.clear();
    own->launcher = std::make_unique<driver::Launcher>(std::move(options), shared.network().options());
    own->link = CO_TRY(own->launcher->link());
  }
  const cdp::Session browser(own->link->client, "");
  CO_TRY(browser.call("Browser.setDownloadBehavior", {{"behavior", "deny"}}));
  CO_TRY(browser.call("Target.createTarget", {{"url", "about:blank"}}));
  co_return own;
}

}  // namespace

CdpEndpoints::CdpEndpoints(driver::Launcher& launcher, const DriverServerOptions& options)
    : launcher_(launcher),
      options_(options),
      browser_path_("/devtools/browser/" + random_uuid()),
      places_(options.max_connections) {
  shared_sockets_.on_close = [this] { jobs_.start(io::resolve_with({}, start_afresh())); };
}

// The server outlives its clients, so Browser.close leaves what a new start from the same profile would.
Task<Result<void>> CdpEndpoints::start_afresh() {
  const Json::Array open = CO_TRY(pages());
  const Json contexts = CO_TRY(call("Target.getBrowserContexts"));
  CO_TRY(call("Target.createTarget", {{"url", "about:blank"}}));
  // Some end by themselves meanwhile.
  for (const Json& page : open)
    std::ignore = co_await call("Target.closeTarget", {{"targetId", page["targetId"]}});
  for (const Json& id : contexts["browserContextIds"].items())
    std::ignore = co_await call("Target.disposeBrowserContext", {{"browserContextId", id}});
  co_return {};
}

std::string CdpEndpoints::browser_url() const { return concat("ws://", authority, browser_path_); }

Task<Result<Json>> CdpEndpoints::call(std::string_view method, Json params) {
  const std::shared_ptr<driver::BrowserLink> link = CO_TRY(launcher_.link());
  co_return co_await cdp::Session(link->client, "").call(method, params);
}

Task<Result<Json::Array>> CdpEndpoints::pages() {
  const Json listed = CO_TRY(call("Target.getTargets"));
  Json::Array found = listed["targetInfos"].items();
  std::erase_if(found, [](const Json& target) { return target["type"].string() != "page"; });
  co_return found;
}

Json CdpEndpoints::describe(const Json& target, const HttpRequest& request) const {
  const std::string& id = target["targetId"].string();
  return {{"description", ""},
          {"id", id},
          {"title", target["title"]},
          {"type", target["type"]},
          {"url", target["url"]},
          {"webSocketDebuggerUrl", concat("ws://", authority, page_prefix, id, token_query(request))}};
}

Task<Result<Json>> CdpEndpoints::answer(std::string_view path, const HttpRequest& request) {
  if (path == "/json/version") {
    const Json version = CO_TRY(call("Browser.getVersion"));
    co_return Json{
        {"Browser", version["product"]},      {"Protocol-Version", version["protocolVersion"]},
        {"User-Agent", version["userAgent"]}, {"V8-Version", version["jsVersion"]},
        {"WebKit-Version", "537.36"},         {"webSocketDebuggerUrl", browser_url() + token_query(request)}};
  }
  if (path == "/json" || path == "/json/list") {
    Json::Array listed = CO_TRY(pages());
    for (Json& page : listed) page = describe(page, request);
    co_return listed;
  }
  if (path == "/json/new") {
    const Json created = CO_TRY(call("Target.createTarget", {{"url", address_to_open(request)}}));
    const Json found = CO_TRY(call("Target.getTargetInfo", created));
    co_return describe(found["targetInfo"], request);
  }
  const bool closes = path.starts_with("/json/close/");
  if (!closes && !path.starts_with("/json/activate/"))
    co_return fail(not_found, concat("Unknown command: ", path));
  const std::string_view id = path.substr(path.rfind('/') + 1);
  if (!co_await call(closes ? "Target.closeTarget" : "Target.activateTarget", {{"targetId", id}}))
    co_return fail(not_found, concat("No such target id: ", id));
  co_return closes ? "Target is closing" : "Target activated";
}

Task<HttpResponse> CdpEndpoints::discover(std::string_view path, const HttpRequest& request) {
  if (path == "/json/protocol") co_return with_json(std::string(cdp::protocol_description()));
  // Any page can send a GET.
  if (path == "/json/new" && request.method != "PUT")
    co_return HttpResponse{405, {{"Allow", "PUT"}}, "/json/new takes only PUT\n"};
  const Result<Json> outcome = co_await answer(path, request);
  const net::Headers as_text{{"Content-Type", "text/plain; charset=UTF-8"}};
  if (!outcome)
    co_return HttpResponse{outcome.error().kind == not_found ? 404 : 500, as_text, outcome.error().message};
  co_return outcome->is_string() ? HttpResponse{200, as_text, outcome->string()} : with_json(outcome->dump());
}

Task<HttpResponse> CdpEndpoints::upgrade(std::string_view path, const HttpRequest& request) {
  const std::string page(path.starts_with(page_prefix) ? path.substr(page_prefix.size()) : "");
  const bool is_known = page.empty()
                            ? path.empty() || path == browser_path_ || path == "/devtools/browser"
                            : (co_await call("Target.getTargetInfo", {{"targetId", page}})).has_value();
  if (!is_known) co_return HttpResponse{404, {}, "no such target\n"};
  HttpResponse response = answer_handshake(request);
  if (response.status != 101) co_return response;

  if (connections_ >= options_.max_connections + options_.max_pending_connections)
    co_return HttpResponse{503, {{"Retry-After", "1"}}, "too many connections\n"};
  ++connections_;
  const std::shared_ptr<void> counted(nullptr, [this](void*) { --connections_; });
  const io::Semaphore::Permit place = co_await places_.acquire();

  const Result<std::shared_ptr<driver::BrowserLink>> link = co_await launcher_.link();
  if (!link) co_return HttpResponse{500, {}, link.error().message + '\n'};
  Result<std::shared_ptr<OwnBrowser>> own;
  if (path.empty()) own = co_await start_own_browser(launcher_, *(*link)->browser);
  if (!own) co_return HttpResponse{500, {}, own.error().message + '\n'};

  // The connection keeps the response, and so these captures, until the task ends.
  response.take_over = [this, counted, place, shared = *link, own = *own,
                        page](UpgradedConnection& connection) {
    return relay_cdp(connection, options_.max_message_bytes, *(own ? own->link : shared)->browser,
                     own ? own->sockets : shared_sockets_, page);
  };
  co_return response;
}

}  // namespace skiff::serve
