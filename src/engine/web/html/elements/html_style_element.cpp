#include "engine/web/html/elements/html_style_element.h"

#include "engine/web/css/cssom/css_style_sheet.h"
#include "engine/web/css/cssom/sheet_loading.h"

namespace skiff::web {

bool HTMLStyleElement::disabled() { return sheet(*this) && sheet(*this)->disabled(); }

void HTMLStyleElement::set_disabled(bool disabled) {
  if (sheet(*this)) sheet(*this)->set_disabled(disabled);
}

void HTMLStyleElement::update() {
  if (!is_being_parsed_) use_own_text_as_sheet(*this, /*is_from_parser=*/false);
}

void HTMLStyleElement::post_connection() {
  if (!sheet(*this)) update();
}

void HTMLStyleElement::removed(Node& old_parent) {
  HTMLElement::removed(old_parent);
  drop_sheet(*this);
}

void HTMLStyleElement::children_changed(const ChildrenChange& change) {
  HTMLElement::children_changed(change);
  update();
}

void HTMLStyleElement::finished_parsing_children() {
  if (std::exchange(is_being_parsed_, false)) use_own_text_as_sheet(*this, /*is_from_parser=*/true);
}

void HTMLStyleElement::attribute_changed(Atom name, const std::string* old_value, const std::string* value) {
  HTMLElement::attribute_changed(name, old_value, value);
  if (name == "media"_atom) sheet_media_changed(*this);
  if (name == "type"_atom) update();
}

}  // namespace skiff::web
