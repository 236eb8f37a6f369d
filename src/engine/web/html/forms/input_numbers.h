#pragma once

#include "engine/web/html/forms/input_type.h"

namespace skiff::web {

// The values of numeric inputs as numbers: months since 1970 for a month, else milliseconds for dates and
// times. https://html.spec.whatwg.org/#concept-input-value-string-number
std::optional<double> input_value_to_number(InputType type, std::string_view text);
// Empty if the type cannot express the number.
std::string number_to_input_value(InputType type, double number);

}  // namespace skiff::web
