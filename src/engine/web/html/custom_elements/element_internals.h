#pragma once

#include "engine/js/to_js.h"
#include "engine/web/html/forms/form_entries.h"
#include "engine/web/html/forms/validation.h"

namespace skiff::web {

class CustomStateSet;
class File;
class FormData;
using FormValue = std::variant<File*, std::string, FormData*>;

class NodeList;
struct ValidityStateFlags;

// A custom element's supplement. https://html.spec.whatwg.org/#the-elementinternals-interface
class ElementInternals final : public js::Wrappable {
  SKIFF_INTERFACE(ElementInternals);

 public:
  explicit ElementInternals(Element& element) : element_(&element) {}

  ShadowRoot* shadow_root() const;
  CustomStateSet& states() const;
  Element& element() const { return *element_; }
  // An element outside any tree, whose attributes are the default ARIA semantics.
  Element& semantics();

  // These are for form-associated elements only.
  Result<void> set_form_value(const std::optional<FormValue>& value,
                              const std::optional<std::optional<FormValue>>& state);
  Result<Element*> form() const;
  Result<NodeList*> labels() const;
  Result<void> set_validity(const ValidityStateFlags& flags, const std::optional<std::string>& message,
                            const Element* anchor);
  Result<bool> will_validate() const;
  Result<ValidityState*> validity() const;
  Result<std::string> validation_message() const;
  Result<bool> check_validity() const;
  Result<bool> report_validity() const;

  Validity flaws() const { return flaws_; }
  void append_entries(FormEntries& entries) const;

  void Trace(js::Visitor* visitor) const override;

 private:
  Result<Element*> control() const;

  js::Member<Element> element_;
  js::Member<Element> semantics_;
  js::Member<FormData> form_value_;
  // A lone value takes the element's name; a FormData's entries have their own.
  bool has_lone_value_ = false;
  Validity flaws_;
  std::string message_;
};

Result<ElementInternals*> attach_internals(Element& element);

}  // namespace skiff::web
