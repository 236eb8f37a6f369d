#include "engine/web/html/html_iframe_element.h"

#include "engine/web/dom/document.h"
#include "engine/web/html/document_load.h"
#include "engine/web/html/elements/keyword_attributes.h"
#include "engine/web/html/navigable.h"
#include "engine/web/html/window.h"

namespace skiff::web {
namespace {

// A page that frames itself would never end.
bool is_shown_above(const Navigable& frame, const url::Url& url) {
  for (const Navigable* above = frame.parent(); above; above = above->parent())
    if (url.scheme() != "about" && above->document().url().equals_ignoring_fragment(url)) return true;
  return false;
}

}  // namespace

Navigable* FrameContainer::content_frame() const {
  // The frame also ends when this element's document is replaced.
  return content_ ? content_->window().navigable() : nullptr;
}

Window* FrameContainer::content_window() const {
  if (content_frame()) content_->will_be_scripted();
  return content_frame() ? &content_->window() : nullptr;
}

Document* FrameContainer::content_document() const {
  const Window* window = content_window();
  return window && window->origin().is_same_origin(document().origin()) ? &window->document() : nullptr;
}

void FrameContainer::post_connection() {
  HTMLElement::post_connection();
  Navigable* parent = navigable_of(document());
  if (!parent || content_frame()) return;
  content_ = parent->create_child(*this);
  if (content_) load(/*is_first=*/true);
}

void FrameContainer::removed(Node& old_parent) {
  HTMLElement::removed(old_parent);
  if (content_frame()) content_->destroy();
  content_ = nullptr;
}

void FrameContainer::attribute_changed(Atom name, const std::string* old_value, const std::string* value) {
  HTMLElement::attribute_changed(name, old_value, value);
  if (!content_frame()) return;
  if ((name == "srcdoc"_atom && is_html("iframe"_atom)) || (name == "src"_atom && !inline_markup()))
    load(/*is_first=*/false);
}

const std::string* FrameContainer::inline_markup() const {
  return is_html("iframe"_atom) ? attribute("srcdoc"_atom) : nullptr;
}

// https://html.spec.whatwg.org/#process-the-iframe-attributes
void FrameContainer::load(bool is_first) {
  NavigationRequest request{.replace = !DocumentLoad::of(content_->document()).is_completely_loaded(),
                            .referrer_policy = std::string(referrer_policy(*this)),
                            .reason = "initialFrameNavigation"};
  if (const std::string* markup = inline_markup()) {
    request.url = url::Url::parse("about:srcdoc").value_or(url::Url());
    request.srcdoc = *markup;
  } else if (const std::string_view src = attribute_or_empty("src"_atom); !src.empty()) {
    request.url = document().parse_url(src).value_or(url::Url());
  }
  if (is_first && request.url.is_about_blank())
    content_->load_initial_document();
  else if (!is_shown_above(*content_, request.url))
    content_->navigate(&document(), std::move(request));
}

void FrameContainer::Trace(js::Visitor* visitor) const {
  js::trace(visitor, content_);
  HTMLElement::Trace(visitor);
}

}  // namespace skiff::web
