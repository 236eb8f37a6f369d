#include "engine/web/caches/caches.h"

#include "engine/js/promise.h"
#include "engine/js/script_library.h"
#include "engine/web/fetch/response.h"
#include "engine/web/html/global_utilities.h"
#include "engine/web/storage/script_services.h"
#include "engine/web/storage/storage.h"

namespace skiff::web {
namespace {

// restoreResponse(head as JSON, Blob or null): one with the type and URL that only fetch() can give
// otherwise.
Result<js::Local> restore_response(const v8::FunctionCallbackInfo<v8::Value>& arguments) {
  const Json stored = TRY(Json::parse(TRY(js::to_string(arguments[0]))));
  const auto* type = std::ranges::find(response_type_names, stored["type"].string());
  if (type == response_type_names.end()) return fail(DomError::Data, "The stored response is damaged.");
  ResponseHead head{.type = static_cast<ResponseType>(type - response_type_names.begin()),
                    .url = url::Url::parse(stored["url"].string()).value_or(url::Url()),
                    .redirected = stored["redirected"].boolean(),
                    .status = static_cast<uint16_t>(stored["status"].integer()),
                    .status_text = stored["statusText"].string()};
  for (const Json& header : stored["headers"].items())
    head.headers.append(header.at(0).string(), header.at(1).string());
  const Blob* body = js::unwrap_as<Blob>(arguments[1]);
  return Response::restore(std::move(head), body ? body->contents() : nullptr)->wrapper();
}

}  // namespace

v8::Local<v8::Object> cache_natives() {
  const v8::Local<v8::Object> object = storage_natives();
  js::define_property(object, "restoreResponse", js::to_js(js::make_function(restore_response)));
  return object;
}

Result<js::Local> caches(GlobalScope& global) {
  TRY(storage_origin(global));
  if (!is_secure_context(global)) return js::Local();
  const v8::Context::Scope realm(global.realm_in(js::Realm::current().world()).context());
  return js::script_export("caches.js", "storage");
}

}  // namespace skiff::web
