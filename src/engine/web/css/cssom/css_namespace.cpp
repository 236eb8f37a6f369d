#include "engine/web/css/cssom/css_namespace.h"

#include "base/strings.h"
#include "engine/web/css/cssom/conditions.h"
#include "engine/web/css/properties/declaration_block.h"
#include "engine/web/css/syntax/tokenizer.h"

namespace skiff::web::css {

bool supports(std::string_view condition) {
  return evaluate_supports(TokenList(concat('(', condition, ')')).stream()).value_or(false);
}

bool supports(std::string_view property, std::string_view value) {
  return !parse_property(property, TokenList(value).stream()).empty();
}

}  // namespace skiff::web::css
