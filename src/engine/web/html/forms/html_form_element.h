#pragma once

#include "engine/web/dom/event.h"
#include "engine/web/html/elements/html_element.h"
#include "engine/web/html/forms/form_collections.h"

namespace skiff::web {

class FormData;
struct SubmitEventInit;

// https://html.spec.whatwg.org/#the-form-element
class HTMLFormElement final : public HTMLElement {
  SKIFF_INTERFACE(HTMLFormElement);

 public:
  using HTMLElement::HTMLElement;

  std::string action() const;
  std::string_view autocomplete() const;
  void set_autocomplete(std::string value) { set_attribute("autocomplete"_atom, std::move(value)); }
  std::string_view enctype() const;
  void set_enctype(std::string value) { set_attribute("enctype"_atom, std::move(value)); }
  std::string_view encoding() const { return enctype(); }
  void set_encoding(std::string value) { set_enctype(std::move(value)); }
  std::string_view method() const;
  void set_method(std::string value) { set_attribute("method"_atom, std::move(value)); }

  HTMLFormControlsCollection& elements();
  uint32_t length() { return elements().length(); }
  Element* item(uint32_t index) { return elements().item(index); }
  js::Wrappable* named_item(const std::string& name) { return elements().named_item(name); }
  std::vector<std::string> supported_names() { return elements().supported_names(); }

  void submit() { send(nullptr, Trigger::Method); }
  Result<void> request_submit(Element* submitter);
  // Validates and fires `submit` first. https://html.spec.whatwg.org/#concept-form-submit
  void submit_with_checks(Element* submitter);
  // Fires `formdata`. https://html.spec.whatwg.org/#constructing-the-form-data-set
  Result<FormData*> construct_entry_list(const Element* submitter, std::string_view encoding = "UTF-8");
  void reset();
  bool check_validity() const { return validate(false); }
  bool report_validity() const { return validate(true); }
  // https://html.spec.whatwg.org/#default-button
  Element* default_button() const;

 private:
  enum class Trigger : uint8_t { Method, Event };

  bool validate(bool report) const;
  void send(Element* submitter, Trigger trigger);

  bool is_firing_submit_ = false;
  bool is_resetting_ = false;
  bool is_constructing_entries_ = false;
};

class SubmitEvent final : public Event {
  SKIFF_INTERFACE(SubmitEvent);

 public:
  SubmitEvent(Atom type, EventFlags flags, Element* submitter) : Event(type, flags), submitter_(submitter) {}
  static SubmitEvent* create(std::string_view type, const SubmitEventInit& init);

  Element* submitter() const { return submitter_; }

  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<Element> submitter_;
};

}  // namespace skiff::web
