#pragma once

#include <variant>

#include "engine/web/dom/html_collection.h"
#include "engine/web/html/forms/form_control.h"
#include "engine/web/html/forms/html_option_element.h"

namespace skiff::web {

class HTMLOptGroupElement;
class HTMLOptionsCollection;

using OptionOrGroup = std::variant<HTMLOptionElement*, HTMLOptGroupElement*>;
using OptionPosition = std::optional<std::variant<HTMLElement*, int32_t>>;

// https://html.spec.whatwg.org/#the-select-element
class HTMLSelectElement final : public FormControl {
  SKIFF_INTERFACE(HTMLSelectElement);

 public:
  using FormControl::FormControl;

  bool is_multiple() const { return has_attribute("multiple"_atom); }
  std::string_view type() const { return is_multiple() ? "select-multiple" : "select-one"; }
  HTMLOptionsCollection& options() const;
  HTMLCollection& selected_options();
  uint32_t length() const;
  void set_length(uint32_t length);
  HTMLOptionElement* item(uint32_t index) const;
  Element* named_item(std::string_view name) const;
  Result<void> set_item(uint32_t index, HTMLOptionElement* option);
  Result<void> add(const OptionOrGroup& element, const OptionPosition& before);
  void remove() { remove_from_parent(); }
  void remove(int32_t index) const;

  int32_t selected_index() const;
  void set_selected_index(int32_t index) { choose(item(index)); }
  std::string value() const;
  void set_value(std::string_view value);

  // `preferred` wins if only one may be selected.
  // https://html.spec.whatwg.org/#selectedness-setting-algorithm
  void settle_selection(HTMLOptionElement* preferred);
  // An option has come or gone; `selected` is it, if it came selected.
  void options_changed(HTMLOptionElement* selected);

  bool can_be_validated() const override { return true; }
  Validity check_constraints() const override;
  void reset_control() override;
  void append_entries(FormEntries& entries, std::string_view encoding) const override;
  void attribute_changed(Atom name, const std::string* old_value, const std::string* value) override;
  void Trace(js::Visitor* visitor) const override;

 private:
  std::vector<HTMLOptionElement*> option_list() const;
  bool is_drop_down() const;
  void choose(HTMLOptionElement* chosen);
  void did_change_selection();

  // Spares a walk over all options each time one is added.
  js::Member<HTMLOptionElement> last_settled_on_;
};

// https://html.spec.whatwg.org/#htmloptionscollection
class HTMLOptionsCollection final : public HTMLCollection {
  SKIFF_INTERFACE(HTMLOptionsCollection);

 public:
  using HTMLCollection::HTMLCollection;

  void set_length(uint32_t length) const { select().set_length(length); }
  Result<void> set_item(uint32_t index, HTMLOptionElement* option) const {
    return select().set_item(index, option);
  }
  Result<void> add(const OptionOrGroup& element, const OptionPosition& before) const {
    return select().add(element, before);
  }
  void remove(int32_t index) const { select().remove(index); }
  int32_t selected_index() const { return select().selected_index(); }
  void set_selected_index(int32_t index) const { select().set_selected_index(index); }

 private:
  HTMLSelectElement& select() const { return static_cast<HTMLSelectElement&>(elements().root()); }
};

}  // namespace skiff::web
