#include "engine/web/fetch/beacon.h"

#include "base/strings.h"
#include "engine/web/fetch/cors.h"
#include "engine/web/fetch/fetch.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web {

Result<bool> send_beacon(const Navigator& navigator, std::string_view url, std::optional<BodyInit> data) {
  constexpr size_t max_bytes = 65536;
  GlobalScope& global = GlobalScope::current();
  std::optional<url::Url> target = url::Url::parse(url, &global.base_url());
  if (!target || !target->is_http()) return fail(JsError::Type, concat('"', url, "\" is not an HTTP URL"));

  FetchRequest request{
      .url = std::move(*target), .method = "POST", .initiator_type = "beacon", .keepalive = true};
  if (data) {
    const ExtractedBody body = TRY(extract_body(std::move(*data)));
    if (!body.bytes) return fail(JsError::Type, "a beacon cannot send a stream");
    if (body.bytes->size() > max_bytes) return false;
    request.body = body.bytes;
    if (!body.type.empty()) request.headers.append("Content-Type", body.type);
    if (needs_preflight(request)) request.mode = RequestMode::Cors;
  }
  FetchCallbacks callbacks;
  start_fetch(&global, std::move(request), std::move(callbacks));
  return global.is_active();
}

}  // namespace skiff::web
