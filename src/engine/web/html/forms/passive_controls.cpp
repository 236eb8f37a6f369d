#include "engine/web/html/forms/passive_controls.h"

#include "engine/web/dom/traversal.h"
#include "engine/web/html/custom_elements/reactions.h"
#include "engine/web/html/elements/microsyntaxes.h"
#include "engine/web/html/forms/form_owner.h"

namespace skiff::web {

namespace {

double number_or(const Element& element, Atom name, double fallback) {
  return parse_html_number(element.attribute_or_empty(name)).value_or(fallback);
}

double maximum_of(const HTMLProgressElement& progress) {
  const double maximum = number_or(progress, "max"_atom, 1);
  return maximum > 0 ? maximum : 1;
}

double within_meter(const HTMLMeterElement& meter, Atom name, double fallback) {
  return std::clamp(number_or(meter, name, fallback), min(meter), max(meter));
}

}  // namespace

HTMLCollection& HTMLFieldSetElement::elements() {
  return cached_collection(*this, "elements",
                           [this] { return LiveElements::descendants(*this, is_listed, true); });
}

void HTMLFieldSetElement::attribute_changed(Atom name, const std::string* old_value,
                                            const std::string* value) {
  FormControl::attribute_changed(name, old_value, value);
  if (name != "disabled"_atom) return;
  for (Element& element : descendant_elements_of(*this))
    if (element.is_custom()) update_form_association(element);
}

void HTMLOutputElement::set_value(std::string text) {
  saved_default_ = default_value();
  replace_all_with_text(std::move(text));
}

void HTMLOutputElement::set_default_value(std::string text) {
  if (saved_default_)
    saved_default_ = std::move(text);
  else
    replace_all_with_text(std::move(text));
}

void HTMLOutputElement::reset_control() {
  replace_all_with_text(default_value());
  saved_default_.reset();
}

Element* form(const HTMLLegendElement& legend) {
  const Element* parent = legend.parent_element();
  return parent && parent->is_html("fieldset"_atom) ? form_owner(*parent) : nullptr;
}

double value(const HTMLProgressElement& progress) {
  return std::clamp(number_or(progress, "value"_atom, 0), 0.0, maximum_of(progress));
}

double position(const HTMLProgressElement& progress) {
  return progress.has_attribute("value"_atom) ? value(progress) / maximum_of(progress) : -1;
}

double min(const HTMLMeterElement& meter) { return number_or(meter, "min"_atom, 0); }
double max(const HTMLMeterElement& meter) { return std::max(min(meter), number_or(meter, "max"_atom, 1)); }
double value(const HTMLMeterElement& meter) { return within_meter(meter, "value"_atom, 0); }
double low(const HTMLMeterElement& meter) { return within_meter(meter, "low"_atom, min(meter)); }
double high(const HTMLMeterElement& meter) {
  return std::max(low(meter), within_meter(meter, "high"_atom, max(meter)));
}
double optimum(const HTMLMeterElement& meter) {
  return within_meter(meter, "optimum"_atom, (min(meter) + max(meter)) / 2);
}

}  // namespace skiff::web
