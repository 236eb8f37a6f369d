#pragma once

#include <unordered_map>

#include "engine/web/css/properties/declaration_block.h"
#include "engine/web/css/style/rule_set.h"

// Custom properties and var(). https://drafts.csswg.org/css-variables/
namespace skiff::web::css {

// What one element declares, with every var() replaced, and a link to what its ancestors do.
class Variables {
 public:
  bool operator==(const Variables&) const = default;

  std::shared_ptr<const Variables> inherited;
  // No text means that it is invalid here, whatever the ancestors say.
  std::unordered_map<Atom, std::optional<std::string>> own;
};

class VariableResolver {
 public:
  // `registry` is the document's rules, for their @property; it may be null.
  VariableResolver(const RuleSet* registry, const ComputedStyle& style)
      : registry_(registry), style_(style) {}

  // Sets `style.variables`, which must be the style that this was made with. The last of a name wins.
  void resolve(std::span<const PropertyDeclaration* const> declarations, ComputedStyle& style);
  const std::string* find(Atom name);
  // Nothing if a variable without a fallback is missing.
  std::optional<std::string> substitute(std::string_view text);

  // For env().
  double text_scale = 1;

 private:
  bool append_substituted(TokenStream tokens, std::string& out, int depth);
  bool append_reference(const Token& function, std::string& out, int depth);

  const RuleSet* registry_;
  const ComputedStyle& style_;
  std::unordered_map<Atom, const Value*> unresolved_;
  Variables* resolving_ = nullptr;
  int reference_depth_ = 0;
};

// For getComputedStyle().
std::string read_variable(Document& document, const ComputedStyle& style, Atom name);

}  // namespace skiff::web::css
