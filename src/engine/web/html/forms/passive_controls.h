#pragma once

#include "engine/web/dom/html_collection.h"
#include "engine/web/html/elements/plain_elements.h"
#include "engine/web/html/forms/form_control.h"

namespace skiff::web {

// The form elements that take no input themselves.

class HTMLFieldSetElement final : public FormControl {
  SKIFF_INTERFACE(HTMLFieldSetElement);

 public:
  using FormControl::FormControl;

  static std::string_view type() { return "fieldset"; }
  HTMLCollection& elements();

  void attribute_changed(Atom name, const std::string* old_value, const std::string* value) override;
};

class HTMLOutputElement final : public FormControl {
  SKIFF_INTERFACE(HTMLOutputElement);

 public:
  using FormControl::FormControl;

  static std::string_view type() { return "output"; }
  std::string value() const { return descendant_text(); }
  void set_value(std::string text);
  std::string default_value() const { return saved_default_ ? *saved_default_ : value(); }
  void set_default_value(std::string text);

  void reset_control() override;

 private:
  std::optional<std::string> saved_default_;
};

class HTMLObjectElement final : public FormControl {
  SKIFF_INTERFACE(HTMLObjectElement);

 public:
  using FormControl::FormControl;
};

Element* form(const HTMLLegendElement& legend);
inline HTMLCollection& options(HTMLDataListElement& list) { return descendants_named(list, "option"_atom); }

double value(const HTMLProgressElement& progress);
double position(const HTMLProgressElement& progress);

double min(const HTMLMeterElement& meter);
double max(const HTMLMeterElement& meter);
double value(const HTMLMeterElement& meter);
double low(const HTMLMeterElement& meter);
double high(const HTMLMeterElement& meter);
double optimum(const HTMLMeterElement& meter);

}  // namespace skiff::web
