#pragma once

#include <optional>
#include <string>
#include <vector>

#include "observe/snapshot.h"

// The state of form controls.
namespace skiff::observe {

struct Option {
  std::string value;
  std::string text;
  bool selected = false;
};

// An input's type as script reads it; empty for other elements.
std::string_view input_type(const Snapshot& page, NodeIndex index);
bool is_checkable_type(std::string_view type);
bool is_button_type(std::string_view type);

std::vector<Option> select_options(const Snapshot& page, NodeIndex select);
// The value of an input, textarea or select. A password reads as five asterisks.
std::optional<std::string> control_value(const Snapshot& page, NodeIndex index);
// Frameworks copy what was typed into `value`, so a password's is masked too.
std::string_view shown_attribute_value(const Snapshot& page, NodeIndex index, const Attribute& attribute);
// The text on an input that is a button.
std::string button_input_label(const Snapshot& page, NodeIndex input);
// https://html.spec.whatwg.org/#concept-element-disabled
bool is_natively_disabled(const Snapshot& page, NodeIndex index);

}  // namespace skiff::observe
