#include "engine/web/html/elements/hyperlinks.h"

#include "base/strings.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/download.h"
#include "engine/web/html/elements/html_base_element.h"
#include "engine/web/html/elements/keyword_attributes.h"
#include "engine/web/html/navigate.h"
#include "engine/web/uievents/mouse_event.h"

namespace skiff::web {

std::optional<url::Url> HyperlinkElement::parsed_url() const {
  const std::string* text = attribute("href"_atom);
  return text ? document().parse_url(*text) : std::nullopt;
}

std::string HyperlinkElement::origin() const {
  const std::optional<url::Url> url = parsed_url();
  return url ? url->origin().serialize() : "";
}

std::string HyperlinkElement::part(std::string_view (url::Url::*getter)() const) const {
  const std::optional<url::Url> url = parsed_url();
  return url ? std::string(((*url).*getter)()) : "";
}

void HyperlinkElement::edit(const std::function<void(url::Url&)>& change) {
  std::optional<url::Url> url = parsed_url();
  if (!url) return;
  change(*url);
  set_attribute("href"_atom, url->href());
}

// https://html.spec.whatwg.org/#following-hyperlinks-2
void HyperlinkElement::activate(Event& event) {
  std::optional<url::Url> url = parsed_url();
  if (!url || !document().window() || (!is_connected() && is_html("area"_atom))) return;
  if (const std::string* name = attribute("download"_atom); name && download(document(), *url, *name)) return;
  const auto* click = js::downcast<MouseEvent>(&event);
  const bool asks_for_new_tab = click && (click->ctrl_key() || click->shift_key()) && url->is_http();
  navigate(
      document(),
      {.url = std::move(*url),
       .target = asks_for_new_tab ? "_blank" : target_or_default(document(), attribute("target"_atom)),
       .referrer_policy = std::string(
           has_token(attribute_or_empty("rel"_atom), "noreferrer") ? "no-referrer" : referrer_policy(*this)),
       .reason = "anchorClick"},
      attribute_or_empty("rel"_atom));
}

}  // namespace skiff::web
