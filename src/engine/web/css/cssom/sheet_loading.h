#pragma once

#include "engine/web/dom/element.h"

// How <style> and <link rel=stylesheet> get their sheets.
// https://html.spec.whatwg.org/#interactions-of-styling-and-scripting
namespace skiff::web {

class CSSImportRule;
class CSSStyleSheet;
struct FetchRequest;

CSSStyleSheet* sheet(Element& owner);

// The first two replace the element's sheet. One that the parser made holds back later scripts while it
// loads.
void use_own_text_as_sheet(Element& owner, bool is_from_parser);
void load_linked_sheet(Element& owner, FetchRequest request, bool is_from_parser, bool is_explicitly_enabled);
void drop_sheet(Element& owner);
void sheet_media_changed(Element& owner);

void load_import(CSSImportRule& rule);

}  // namespace skiff::web
