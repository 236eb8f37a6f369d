#pragma once

#include "engine/web/css/syntax/token.h"
#include "engine/web/css/values/value.h"

// calc() and its kin. https://drafts.csswg.org/css-values/#math
namespace skiff::web::css {

// A number, a percentage or a dimension, or a calculation whose result is of `wanted`. Where percentages are
// allowed they count as that.
std::optional<Value> parse_numeric(const Token& token, Dimension wanted, bool allows_percentage);

// With a context, the result is Numeric unless it mixes percentages with something else.
Value simplify_math(const Value& math, const LengthContext* context);
double evaluate_math(const Value& computed, double percent_basis);
std::string serialize_math(const Value& math);

}  // namespace skiff::web::css
