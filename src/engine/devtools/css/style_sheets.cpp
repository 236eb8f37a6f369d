#include "engine/devtools/css/style_sheets.h"

#include "base/unicode.h"
#include "engine/page/page.h"
#include "engine/web/css/cssom/at_rules.h"
#include "engine/web/css/cssom/style_sheet_list.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/traversal.h"

namespace skiff::devtools {
namespace {

void add_with_imports(web::CSSStyleSheet& sheet, std::vector<web::CSSStyleSheet*>& sheets) {
  if (sheet.is_constructed() && std::ranges::contains(sheets, &sheet)) return;
  sheets.push_back(&sheet);
  // One that imports anything is parsed from the start.
  if (!sheet.is_parsed()) return;
  for (web::CSSRule* rule : sheet.rule_list().rules)
    if (const auto* import = js::downcast<web::CSSImportRule>(rule); import && import->style_sheet())
      add_with_imports(*import->style_sheet(), sheets);
}

bool is_in_style_element(const web::CSSStyleSheet& sheet) { return sheet.owner_node() && !sheet.location(); }

}  // namespace

std::vector<web::CSSStyleSheet*> style_sheets_in(const page::Page& page) {
  std::vector<web::CSSStyleSheet*> sheets;
  for (const page::Frame* frame : page.frames())
    for (const web::Node& node : web::subtree_with_shadows(frame->document())) {
      const auto* list = node.is_element() ? nullptr : node.find_supplement<web::StyleSheetList>();
      if (!list) continue;
      for (uint32_t i = 0; i < list->length(); ++i) add_with_imports(*list->item(i), sheets);
      for (web::CSSStyleSheet* adopted : list->adopted()) add_with_imports(*adopted, sheets);
    }
  return sheets;
}

std::string text_of(web::CSSStyleSheet& sheet) {
  if (is_in_style_element(sheet)) return sheet.owner_node()->child_text();
  if (const std::optional<std::string>& source = sheet.source()) return *source;
  std::string text;
  for (web::CSSRule* rule : sheet.rule_list().rules) text += rule->css_text() + '\n';
  return text;
}

Json describe_sheet(page::Page& page, web::CSSStyleSheet& sheet, std::string_view id) {
  const std::string text = text_of(sheet);
  const bool is_inline = is_in_style_element(sheet);
  const std::string* url = is_inline ? &sheet.document()->url().href() : web::href(sheet);
  const std::string* title = web::title(sheet);
  Json header{{"styleSheetId", id},
              {"frameId", page::Frame::of(*sheet.document())->id()},
              {"sourceURL", url ? *url : ""},
              {"origin", "regular"},
              {"title", title ? *title : ""},
              {"disabled", sheet.disabled()},
              {"isInline", is_inline},
              {"isMutable", sheet.is_constructed()},
              {"isConstructed", sheet.is_constructed()},
              {"startLine", 0},
              {"startColumn", 0},
              {"length", utf16_length(text)},
              {"endLine", std::ranges::count(text, '\n')},
              {"endColumn", utf16_length(std::string_view(text).substr(text.rfind('\n') + 1))}};
  if (sheet.owner_node()) header.set("ownerNode", page.node_ids().id_of(*sheet.owner_node()));
  if (!is_inline) header.set("loadingFailed", false);
  return header;
}

}  // namespace skiff::devtools
