#include "engine/web/html/new_window.h"

#include "base/strings.h"
#include "engine/runtime/host_services.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/navigable.h"
#include "engine/web/html/sandbox.h"
#include "engine/web/html/window.h"
#include "engine/web/storage/storage.h"

namespace skiff::web {

Navigable* open_new_window(Document& source, NavigationRequest request, bool keeps_opener,
                           std::string_view features) {
  Navigable* own = navigable_of(source);
  if (!own || !sandbox_permits(source, "allow-popups")) return nullptr;
  own->will_open_window(request, concat(features, keeps_opener ? "" : ",noopener"));
  // A sandbox holds for a whole process, and only the tab that was given a file may read files.
  const Sandbox& sandbox = Sandbox::of(source);
  const bool passes_sandbox = !sandbox.allows("allow-popups-to-escape-sandbox");
  const bool is_confined = passes_sandbox || source.url().scheme() == "file";
  if ((!keeps_opener || is_confined) && request.url.is_http() && !request.body) {
    Json opening{{"url", request.url.href()}, {"initiatorUrl", source.url().href()}};
    if (passes_sandbox) opening.set("sandbox", Json::Array(sandbox.layers().begin(), sandbox.layers().end()));
    runtime::notify_host("window.open", std::move(opening));
    return nullptr;
  }
  Navigable* popup = is_confined ? nullptr : own->open_popup();
  if (!popup) {
    source.global_scope().log_error(concat("Blocked a popup window for ", request.url.href(), '.'));
    return nullptr;
  }
  if (!equals_ignoring_case(request.target, "_blank")) popup->name = request.target;
  if (keeps_opener) {
    popup->opener = own;
    copy_session_storage(own->window(), popup->window());
  }
  request.target.clear();
  on_popup(*own, *popup, request.url);
  if (!request.url.is_about_blank()) popup->navigate(&source, std::move(request));
  return keeps_opener ? popup : nullptr;
}

}  // namespace skiff::web
