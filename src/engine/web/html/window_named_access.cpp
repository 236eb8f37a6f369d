#include "engine/web/html/window_named_access.h"

#include "base/strings.h"
#include "engine/web/bindings/exposed.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/navigable.h"
#include "engine/web/html/window.h"

namespace skiff::web {
namespace {

// Every look-up of an undefined global comes here, so the names are indexed until the document changes.
class NamedElements final : public js::Cell {
 public:
  explicit NamedElements(Document& document) : document_(&document) {}

  Element* find(const std::string& name) {
    if (const std::pair now(document_->tree_version(), document_->attribute_version()); version_ != now) {
      version_ = now;
      index();
    }
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second.Get();
  }

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, document_, by_name_); }

 private:
  void index() {
    by_name_.clear();
    for (Element& element : descendant_elements_of(*document_)) {
      if (!element.is_html("form"_atom) && !element.is_html("img"_atom) && !element.is_html("embed"_atom) &&
          !element.is_html("object"_atom))
        continue;
      if (const std::string* name = element.attribute("name"_atom)) by_name_.emplace(*name, &element);
    }
  }

  js::Member<Document> document_;
  std::optional<std::pair<uint64_t, uint64_t>> version_;
  std::unordered_map<std::string, js::Member<Element>> by_name_;
};

}  // namespace

js::Local find_named_object(Window& window, const std::string& name) {
  // The realm exists a moment before the document.
  Document* document = window.associated_document();
  if (!document || name.empty()) return {};
  if (Window* child = window.child_named(name)) return child->wrapper();
  if (Element* element = document->get_element_by_id(name)) return element->wrapper();
  if (Element* element = document->supplement<NamedElements>().find(name)) return element->wrapper();
  if (window.navigable() && missing_standard_globals().contains(concat(' ', name, ' ')))
    window.navigable()->did_miss_global(name);
  return {};
}

}  // namespace skiff::web
