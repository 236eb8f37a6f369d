#include "engine/web/fetch/fetch.h"

#include "base/strings.h"
#include "engine/web/csp/enforcement.h"
#include "engine/web/dom/document.h"
#include "engine/web/fetch/network_fetch.h"
#include "engine/web/fetch/referrer_policy.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web {
namespace {

NetworkFetch* make_fetch(GlobalScope* client, FetchRequest request) {
  if (client) {
    if (!request.origin) request.origin = client->origin();
    // A srcdoc document refers as the one that embeds it does.
    const Document* document = client->associated_document();
    if (!request.referrer)
      request.referrer =
          document && document->url().is_about_srcdoc() ? document->fallback_base_url() : client->url();
    request.referrer_policy = parse_referrer_policy(request.referrer_policy, referrer_policy_of(*client));
    request.site_for_cookies = client->site_for_cookies();
  }
  return js::make<NetworkFetch>(client, std::move(request));
}

std::string preload_key(const FetchRequest& request) {
  return concat(std::to_underlying(request.mode), std::to_underlying(request.credentials),
                request.destination, ' ', request.integrity, ' ', request.url.href());
}

NetworkFetch* take_preload(GlobalScope* client, const FetchRequest& request) {
  if (!client || request.method != "GET" || request.destination.empty() ||
      csp::would_violate(*client, request))
    return nullptr;
  const auto entry = client->supplement<FetchState>().preloads.extract(preload_key(request));
  return entry ? entry.mapped().Get() : nullptr;
}

}  // namespace

Fetch* start_fetch(GlobalScope* client, FetchRequest request, FetchCallbacks callbacks) {
  NetworkFetch* fetch = take_preload(client, request);
  if (!fetch) {
    fetch = make_fetch(client, std::move(request));
    fetch->start();
  }
  fetch->deliver_to(std::move(callbacks));
  return fetch;
}

Fetch* fetch_whole(GlobalScope* client, FetchRequest request,
                   std::move_only_function<void(Result<WholeResponse>)> on_done) {
  const auto response = std::make_shared<WholeResponse>();
  FetchCallbacks callbacks;
  callbacks.on_head = [response](const ResponseHead& head) { response->head = head; };
  callbacks.on_chunk = [response](std::string bytes) {
    if (response->body.empty())
      response->body = std::move(bytes);
    else
      response->body += bytes;
  };
  callbacks.on_end = [response, on_done = std::move(on_done)](Result<void> outcome) mutable {
    on_done(std::move(outcome).transform([&] { return std::move(*response); }));
  };
  return start_fetch(client, std::move(request), std::move(callbacks));
}

Result<WholeResponse> fetch_and_wait(GlobalScope& client, FetchRequest request) {
  return make_fetch(&client, std::move(request))->run_blocking();
}

void preload(GlobalScope& client, FetchRequest request) {
  auto& preloads = client.supplement<FetchState>().preloads;
  std::string key = preload_key(request);
  if (preloads.contains(key) || csp::would_violate(client, request)) return;
  NetworkFetch* fetch = make_fetch(&client, std::move(request));
  preloads.emplace(std::move(key), fetch);
  fetch->start();
}

void set_referrer_policy(GlobalScope& client, std::string_view policies) {
  std::string& policy = client.supplement<FetchState>().referrer_policy;
  policy = parse_referrer_policy(policies, policy);
}

const std::string& referrer_policy_of(GlobalScope& client) {
  return client.supplement<FetchState>().referrer_policy;
}

}  // namespace skiff::web
