#pragma once

#include "engine/web/css/syntax/token.h"
#include "engine/web/css/values/value.h"

// The <types> that grammars may name.
namespace skiff::web::css {

// A type that one token makes up.
struct BasicType {
  std::optional<Value> parse(const Token& token) const;

  std::optional<Value> (*read)(const Token&) = nullptr;
  bool allows_negative = true;
};

std::optional<BasicType> find_basic_type(std::string_view name);
// The grammar of any other type.
std::string_view describe_type(std::string_view name);

}  // namespace skiff::web::css
