#include "engine/web/html/history.h"

#include "base/strings.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/navigable.h"
#include "engine/web/html/structured_clone.h"
#include "engine/web/html/window.h"

namespace skiff::web {
namespace {

// https://html.spec.whatwg.org/#can-have-its-url-rewritten
bool can_rewrite(const url::Url& from, const url::Url& to) {
  if (from.scheme() != to.scheme() || from.username() != to.username() || from.password() != to.password() ||
      from.host() != to.host())
    return false;
  if (to.is_http()) return true;
  return to.scheme() == "file" ? from.pathname() == to.pathname() : from.equals_ignoring_fragment(to);
}

}  // namespace

History::History(Window& window) : window_(&window) {}

Result<Navigable*> History::navigable() const {
  if (!window_->navigable()) return fail(DomError::Security, "The document is not fully active.");
  return window_->navigable();
}

Result<uint32_t> History::length() const { return TRY(navigable())->history_length(); }

Result<js::Local> History::state() {
  const std::optional<std::string>& serialized = TRY(navigable())->history_state();
  if (!serialized) return js::to_js(nullptr);
  js::Value& state = states_by_world_[js::Realm::current().world()];
  if (state.empty()) state.set(deserialize_from_storage(*serialized).value_or(js::to_js(nullptr)));
  return state.get();
}

Result<void> History::go(int32_t delta) {
  Navigable* frame = TRY(navigable());
  delta == 0 ? frame->reload() : frame->traverse_history(delta);
  return {};
}

Result<void> History::push_state(js::Local data, std::string_view, const std::optional<std::string>& url) {
  return update(data, url, /*replace=*/false);
}

Result<void> History::replace_state(js::Local data, std::string_view, const std::optional<std::string>& url) {
  return update(data, url, /*replace=*/true);
}

Result<void> History::update(js::Local data, const std::optional<std::string>& url_text, bool replace) {
  // First, because it runs getters, which may remove the frame.
  std::string state = TRY(serialize_for_storage(data));
  Navigable* frame = TRY(navigable());
  const Document& document = window_->document();
  const std::string text = url_text.value_or("");
  std::optional<url::Url> url = text.empty() ? document.url() : document.parse_url(text);
  if (!url || !can_rewrite(document.url(), *url))
    return fail(DomError::Security,
                concat("A history state object with URL '", text,
                       "' cannot be created in a document with URL '", document.url().href(), "'."));
  frame->update_history(std::move(*url), std::move(state), replace);
  return {};
}

js::Realm* History::home_realm() const { return window_->home_realm(); }

void History::Trace(js::Visitor* visitor) const {
  js::trace(visitor, window_, states_by_world_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
