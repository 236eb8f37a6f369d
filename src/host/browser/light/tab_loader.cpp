#include "host/browser/light/tab_loader.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "host/net/file_url.h"
#include "host/net/site.h"

namespace skiff::browser {
namespace {

net::CookieAccess::Site site_relation(const Json& params, const url::Url& url) {
  using enum net::CookieAccess::Site;
  const bool from_same_site =
      !params.contains("initiator") || net::is_same_site(params["initiator"].string(), url);
  if (!params["topLevelNavigation"].boolean())
    return from_same_site && net::is_same_site(params["siteForCookies"].string(), url) ? Same : Cross;
  if (from_same_site) return Same;
  return is_one_of(params["method"].string(), {"GET", "HEAD"}) ? CrossSafeNavigation : CrossUnsafeNavigation;
}

net::CookieAccess script_access(const Json& params, const url::Url& url) {
  using enum net::CookieAccess::Site;
  return {.site = net::is_same_site(params["siteForCookies"].string(), url) ? Same : Cross,
          .from_script = true};
}

// https://w3c.github.io/webappsec-fetch-metadata/#sec-fetch-site-header, which needs the public suffix list.
void add_fetch_site(net::Request& request, const Json& params) {
  if (!net::find_header(request.headers, "Sec-Fetch-Mode")) return;
  const Json& initiator = params["initiator"];
  std::string site = net::is_same_site(initiator.string(), request.url) ? "same-site" : "cross-site";
  if (initiator.string() == request.url.origin().serialize()) site = "same-origin";
  if (initiator.is_null()) {
    site = "none";
    net::set_header(request.headers, {"Sec-Fetch-User", "?1"});
  }
  net::set_header(request.headers, {"Sec-Fetch-Site", site});
}

// What the engine sends when the user navigates.
net::Headers navigation_headers(const url::Url& url) {
  net::Headers headers{{"Accept", "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"},
                       {"Upgrade-Insecure-Requests", "1"}};
  if (!url.origin().is_potentially_trustworthy()) return headers;
  headers.insert(headers.end(), {{"Sec-Fetch-Dest", "document"},
                                 {"Sec-Fetch-Mode", "navigate"},
                                 {"Sec-Fetch-Site", "none"},
                                 {"Sec-Fetch-User", "?1"}});
  return headers;
}

}  // namespace

void TabLoader::prepare_navigation() {
  preload_.reset();
  has_downloaded_ = false;
  document_.end({});
}

void TabLoader::preload(const url::Url& url) {
  if (inspector_->is_in_use()) return;
  preload_ = std::make_unique<Preload>(std::string(url.href_without_fragment()));
  net::PageRequest request{.request = {.url = url, .headers = navigation_headers(url)},
                           .jar = &context_.cookies,
                           .is_top_level_navigation = true};
  preload_->job.start(io::resolve_with(preload_->response, network_.fetch(std::move(request))));
}

Result<net::Response> TabLoader::open_local(const url::Url& url, const Json& params) {
  const std::string path = TRY(net::path_of_file_url(url));
  if (params["topLevelNavigation"].boolean()) {
    const bool by_user_or_itself = !params.contains("initiator") || shows_local_page_;
    shows_local_page_ = by_user_or_itself && std::ranges::contains(options_.local_pages, path);
    if (shows_local_page_) return net::open_file(path);
  } else if (shows_local_page_ && !params["destination"].string().empty() &&
             !params["initiator"].string().starts_with("http")) {
    // As in Chromium, a local page may embed files but not read them with fetch().
    return net::open_file(path);
  }
  return fail(net::cause::unsupported_protocol, "this page may not load file: URLs");
}

Task<Result<net::Response>> TabLoader::fetch(const Json& params, std::string body) {
  const bool is_navigation = params["topLevelNavigation"].boolean();
  if (is_navigation) has_downloaded_ = false;
  net::Response response = CO_TRY(request(params, std::move(body)));
  if (!is_navigation || !context_.downloads.wants(response)) co_return response;
  has_downloaded_ = true;
  context_.downloads.begin(tab_, params["url"].string(), response);
  // The engine sees an empty attachment, and keeps its page.
  net::set_header(response.headers, {"Content-Disposition", "attachment"});
  response.body = net::body_from({});
  co_return response;
}

void TabLoader::save_download(const Json& params, std::string_view bytes) {
  net::Response response{.status = 200,
                         .headers = {{"Content-Disposition", to_latin1(params["disposition"].string())}},
                         .body = net::body_from(std::string(bytes))};
  context_.downloads.begin(tab_, params["url"].string(), response, params["name"].string());
}

Task<Result<net::Response>> TabLoader::request(const Json& params, std::string body) {
  const url::Url url = CO_UNWRAP(net::parse_url(params["url"].string()));
  if (url.scheme() == "file") co_return open_local(url, params);

  const bool is_navigation = params["topLevelNavigation"].boolean();
  if (is_navigation) {
    shows_local_page_ = false;
    const std::unique_ptr<Preload> preload = std::move(preload_);
    if (preload && preload->url == url.href_without_fragment() && params["method"].string() == "GET")
      co_return co_await preload->response;
  }

  net::PageRequest request{
      .request = {.url = url, .method = params["method"].string(), .body = std::move(body)},
      .jar = &context_.cookies,
      .uses_cookies = params["credentials"].boolean(),
      .cookie_access = {.site = site_relation(params, url)},
      .is_top_level_navigation = is_navigation,
      .cache_mode = params["cache"].string()};
  for (const Json& pair : params["headers"].items())
    request.request.headers.emplace_back(to_latin1(pair.at(0).string()), to_latin1(pair.at(1).string()));
  add_fetch_site(request.request, params);
  // Cookies are the host's to choose.
  net::remove_header(request.request.headers, "Cookie");
  Exchange exchange{std::move(request), params["requestId"].string(), params["frameId"].string(),
                    params["resourceType"].string(), params["referrerPolicy"].string()};
  co_return co_await inspector_->fetch(std::move(exchange));
}

Result<Json> TabLoader::get_cookies(const Json& params) const {
  const url::Url url = TRY(net::parse_url(params["url"].string()));
  return Json{{"cookie", decode_utf8(context_.cookies.header_for(url, script_access(params, url)))}};
}

Result<Json> TabLoader::set_cookie(const Json& params) {
  const url::Url url = TRY(net::parse_url(params["url"].string()));
  if (url.is_http()) context_.cookies.receive(params["cookie"].string(), url, script_access(params, url));
  return Json::object();
}

}  // namespace skiff::browser
