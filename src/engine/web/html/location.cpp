#include "engine/web/html/location.h"

#include "base/strings.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/document_load.h"
#include "engine/web/html/navigable.h"
#include "engine/web/html/window.h"

namespace skiff::web {
namespace {

Document& document_of(v8::Local<v8::Context> context) {
  return static_cast<Window&>(js::Realm::of(context)->global()).document();
}

// Relative to the script that was entered, not to the window that moves.
Result<url::Url> parse_for_entry_script(std::string_view text) {
  std::optional<url::Url> url = document_of(js::isolate()->GetEnteredOrMicrotaskContext()).parse_url(text);
  if (!url) return fail(DomError::Syntax, concat('\'', text, "' is not a valid URL."));
  return std::move(*url);
}

}  // namespace

Location::Location(Window& window) : window_(&window) {}

const url::Url& Location::url() const { return window_->url(); }

void Location::go_to(url::Url url, bool replace) {
  if (!window_->navigable()) return;
  replace = replace || !DocumentLoad::of(window_->document()).is_completely_loaded();
  window_->navigable()->navigate(&document_of(js::isolate()->GetIncumbentContext()),
                                 {.url = std::move(url), .replace = replace});
}

void Location::change(void (url::Url::*setter)(std::string_view), std::string_view value) {
  url::Url changed = url();
  if (changed.has_opaque_path()) return;
  (changed.*setter)(value);
  go_to(std::move(changed));
}

Result<void> Location::set_protocol(std::string_view value) {
  url::Url changed = url();
  if (!changed.set_protocol(value))
    return fail(DomError::Syntax, concat('\'', value, "' is not a valid protocol."));
  if (changed.is_http()) go_to(std::move(changed));
  return {};
}

void Location::set_search(std::string_view value) {
  url::Url changed = url();
  changed.set_search(value);
  go_to(std::move(changed));
}

void Location::set_hash(std::string_view value) {
  url::Url changed = url();
  changed.set_hash(value.empty() ? "#" : value);
  if (changed.fragment() != url().fragment().value_or("")) go_to(std::move(changed));
}

Result<void> Location::assign(std::string_view text) {
  go_to(TRY(parse_for_entry_script(text)));
  return {};
}

Result<void> Location::replace(std::string_view text) {
  go_to(TRY(parse_for_entry_script(text)), /*replace=*/true);
  return {};
}

void Location::reload() {
  if (window_->navigable()) window_->navigable()->reload();
}

js::Realm* Location::home_realm() const { return window_->home_realm(); }

void Location::Trace(js::Visitor* visitor) const {
  js::trace(visitor, window_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
