#include "engine/web/html/elements/html_link_element.h"

#include "base/strings.h"
#include "engine/web/css/cssom/sheet_loading.h"
#include "engine/web/dom/document.h"
#include "engine/web/fetch/fetch.h"
#include "engine/web/html/elements/html_element_api.h"
#include "engine/web/html/elements/keyword_attributes.h"
#include "engine/web/html/render_blocking.h"
#include "engine/web/html/settings.h"

namespace skiff::web {

namespace {

// Empty for a link that loads nothing.
std::optional<FetchRequest> request_for(const Element& link) {
  const std::string_view href = link.attribute_or_empty("href"_atom);
  std::optional<url::Url> url = trim(href).empty() ? std::nullopt : link.document().parse_url(href);
  if (!url) return std::nullopt;
  const std::string types = to_ascii_lower(link.attribute_or_empty("rel"_atom));
  const std::string* crossorigin = link.attribute("crossorigin"_atom);
  if (has_token(types, "modulepreload")) return FetchRequest::for_module(std::move(*url), crossorigin);
  if (has_token(types, "stylesheet") && !link.has_attribute("disabled"_atom))
    return FetchRequest::for_element(std::move(*url), "style", crossorigin);
  if (!has_token(types, "preload") || as(link).empty()) return std::nullopt;
  return FetchRequest::for_element(std::move(*url), std::string(as(link) == "fetch" ? "" : as(link)),
                                   crossorigin);
}

}  // namespace

HTMLLinkElement::HTMLLinkElement(const ElementInit& init)
    : HTMLElement(init), is_from_parser_(init.created_by == CreatedBy::DocumentParser) {}

void HTMLLinkElement::load_if_awaited() {
  block_rendering_if_asked(*this);
  if (fetch_ || has_sheet_ || !is_connected() || !document().window()) return;
  std::optional<FetchRequest> request = request_for(*this);
  if (!request) return;
  request->initiator_type = "link";
  request->integrity = attribute_or_empty("integrity"_atom);
  request->nonce = nonce(*this);
  request->referrer_policy = referrer_policy(*this);
  const bool is_sheet = has_token(to_ascii_lower(attribute_or_empty("rel"_atom)), "stylesheet");
  if (is_sheet && settings.loads_stylesheets) {
    has_sheet_ = true;
    return load_linked_sheet(*this, std::move(*request), std::exchange(is_from_parser_, false),
                             is_explicitly_enabled_);
  }
  if (!has_listeners("load"_atom) && !has_listeners("error"_atom)) return;
  fetch_ = fetch_whole(&document().global_scope(), std::move(*request),
                       [link = js::Persistent<HTMLLinkElement>(this)](const Result<WholeResponse>& response) {
                         fire_event(*link, response && response->head.is_ok() ? "load"_atom : "error"_atom);
                       });
}

void HTMLLinkElement::forget_load() {
  if (std::exchange(has_sheet_, false)) drop_sheet(*this);
  if (Fetch* fetch = std::exchange(fetch_, nullptr)) fetch->cancel();
}

void HTMLLinkElement::attribute_changed(Atom name, const std::string* old_value, const std::string* value) {
  HTMLElement::attribute_changed(name, old_value, value);
  if (name == "blocking"_atom) block_rendering_if_asked(*this);
  if (name == "disabled"_atom && !value) is_explicitly_enabled_ = true;
  if (name == "media"_atom) sheet_media_changed(*this);
  if (!is_one_of(name, {"href", "rel", "as", "disabled"}) || (old_value && value && *old_value == *value))
    return;
  forget_load();
  load_if_awaited();
}

void HTMLLinkElement::removed(Node& old_parent) {
  HTMLElement::removed(old_parent);
  forget_load();
}

void HTMLLinkElement::Trace(js::Visitor* visitor) const {
  js::trace(visitor, fetch_);
  HTMLElement::Trace(visitor);
}

}  // namespace skiff::web
