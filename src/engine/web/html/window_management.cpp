#include "engine/web/html/window_management.h"

#include "base/strings.h"
#include "engine/js/from_js.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/navigable.h"
#include "engine/web/html/new_window.h"
#include "engine/web/html/window.h"

namespace skiff::web {
namespace {

// https://html.spec.whatwg.org/#concept-window-open-features-tokenize
bool has_feature(std::string_view features, std::string_view name) {
  const std::string words = replace_all(to_ascii_lower(features), ",", " ");
  return has_token(words, name) ||
         std::ranges::any_of(std::array{"=yes", "=true", "=1"},
                             [&](const char* value) { return has_token(words, concat(name, value)); });
}

}  // namespace

Result<Window*> open(Window& window, std::string_view url, std::string_view target,
                     std::string_view features) {
  // The script that began this run is the source, whichever window's method it calls.
  const js::Realm* entry = js::Realm::of(js::isolate()->GetEnteredOrMicrotaskContext());
  Document& source = (entry ? static_cast<Window&>(entry->global()) : window).document();
  const std::optional<url::Url> parsed = url.empty() ? url::Url() : source.parse_url(url);
  if (!parsed)
    return fail(DomError::Syntax, concat("Unable to open a window with the invalid URL '", url, "'."));
  if (!window.navigable()) return nullptr;

  const bool hides_referrer = has_feature(features, "noreferrer");
  const bool keeps_opener = !hides_referrer && !has_feature(features, "noopener");
  NavigationRequest request{
      .url = *parsed, .target = std::string(target), .referrer_policy = hides_referrer ? "no-referrer" : ""};
  Navigable* chosen = target.empty() ? nullptr : window.navigable()->find_target(target);
  if (!chosen)
    chosen = open_new_window(source, std::move(request), keeps_opener, features);
  else if (!url.empty())
    chosen->navigate(&source, std::move(request));
  return chosen && keeps_opener ? &chosen->window() : nullptr;
}

js::Local opener(Window& window) {
  const Navigable* frame = window.navigable() ? window.navigable()->opener.Get() : nullptr;
  return js::to_js(frame && frame->window().navigable() ? &frame->window() : nullptr);
}

void set_opener(Window& window, js::Local value) {
  if (!value->IsNull())
    js::define_property(window.wrapper(), "opener", value);
  else if (window.navigable())
    window.navigable()->opener = nullptr;
}

bool closed(const Window& window) { return !window.navigable() || window.navigable()->is_closing; }

void close(Window& window) {
  if (window.top() == &window) window.navigable()->close_window();
}

}  // namespace skiff::web
