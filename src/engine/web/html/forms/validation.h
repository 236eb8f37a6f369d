#pragma once

#include "engine/web/dom/element.h"

namespace skiff::web {

// In the order in which their messages take precedence. https://html.spec.whatwg.org/#validity-states
enum class Invalid : uint8_t {
  CustomError,
  BadInput,
  ValueMissing,
  TypeMismatch,
  PatternMismatch,
  TooLong,
  TooShort,
  RangeUnderflow,
  RangeOverflow,
  StepMismatch
};

class Validity {
 public:
  void set(Invalid flaw, bool present) {
    bits_ |= static_cast<unsigned>(present) << std::to_underlying(flaw);
  }
  bool has(Invalid flaw) const { return (bits_ & (1U << std::to_underlying(flaw))) != 0; }
  bool is_valid() const { return bits_ == 0; }

 private:
  unsigned bits_ = 0;
};

// These take any listed element. https://html.spec.whatwg.org/#the-constraint-validation-api
Validity validity_of(const Element& element);
bool will_validate(const Element& element);
std::string validation_message(const Element& element);
bool check_validity(Element& element);
bool report_validity(Element& element);
void set_custom_validity(Element& element, std::string_view message);
// Fires `invalid` at those that fail. With `report`, the first whose event was not cancelled gets the focus.
bool validate_controls(std::span<Element* const> controls, bool report);

class ValidityState final : public js::Wrappable {
  SKIFF_INTERFACE(ValidityState);

 public:
  explicit ValidityState(Element& element) : element_(&element) {}

  bool value_missing() const { return has(Invalid::ValueMissing); }
  bool type_mismatch() const { return has(Invalid::TypeMismatch); }
  bool pattern_mismatch() const { return has(Invalid::PatternMismatch); }
  bool too_long() const { return has(Invalid::TooLong); }
  bool too_short() const { return has(Invalid::TooShort); }
  bool range_underflow() const { return has(Invalid::RangeUnderflow); }
  bool range_overflow() const { return has(Invalid::RangeOverflow); }
  bool step_mismatch() const { return has(Invalid::StepMismatch); }
  bool bad_input() const { return has(Invalid::BadInput); }
  bool custom_error() const { return has(Invalid::CustomError); }
  bool valid() const { return validity_of(*element_).is_valid(); }

  void Trace(js::Visitor* visitor) const override;

 private:
  bool has(Invalid flaw) const { return validity_of(*element_).has(flaw); }

  js::Member<Element> element_;
};

inline ValidityState& validity(Element& element) { return element.supplement<ValidityState>(); }

}  // namespace skiff::web
