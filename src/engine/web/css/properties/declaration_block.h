#pragma once

#include "engine/web/css/properties/shorthand.h"
#include "engine/web/css/syntax/rules.h"

namespace skiff::web::css {

struct PropertyDeclaration {
  std::string_view name() const {
    return property == Property::Custom ? custom_name.view() : name_of(property);
  }

  Property property;
  bool important = false;
  Atom custom_name;
  Value value;
};

// Longhands and custom properties, in order, each at most once. Names may be shorthands or aliases, in any
// case. https://drafts.csswg.org/cssom/#css-declaration-blocks
class DeclarationBlock {
 public:
  // In quirks mode, lengths may lack their unit.
  static DeclarationBlock parse(std::string_view text, bool is_quirks = false);
  // As in a style sheet: an invalid one is dropped, and a normal one does not replace an important one.
  void add(const Declaration& declaration, bool is_quirks = false);
  // These two return whether anything changed.
  bool set(std::string_view name, std::string_view text, bool important, bool is_quirks = false);
  bool remove(std::string_view name);

  const std::vector<PropertyDeclaration>& declarations() const { return declarations_; }
  std::string value_of(std::string_view name) const;
  bool is_important(std::string_view name) const;
  std::string serialize() const;

 private:
  bool put(PropertyDeclaration declaration);
  const PropertyDeclaration* find(Property property, Atom custom_name = {}) const;
  std::vector<const PropertyDeclaration*> find_all(std::string_view name) const;

  std::vector<PropertyDeclaration> declarations_;
};

constexpr bool is_custom_property(std::string_view name) { return name.starts_with("--") && name.size() > 2; }
bool is_known_property(std::string_view name);
// Empty if it is invalid.
std::vector<PropertyDeclaration> parse_property(std::string_view name, TokenStream value,
                                                bool is_quirks = false);
// `values` are those of its longhands.
std::string serialize_shorthand(const Shorthand& shorthand, const Expansion& values);

}  // namespace skiff::web::css
