#pragma once

#include "engine/web/css/style/rule_matching.h"

namespace skiff::web::css {

// Where an element stands, as far as its style can tell.
struct StyleContext {
  const ComputedStyle& parent;
  // Of the nearest ancestor that is not `display: contents`; empty for the root.
  Atom container_display;
  // Absent for the root itself.
  std::optional<float> root_font_size;
};

// Turns matched rules into computed styles. Use one only while the DOM and the sheets stand still.
class Cascade {
 public:
  Cascade(Document& document, RuleMatcher& matcher);

  // Elements with the same matches under the same parent style get the very same style.
  StylePtr resolve(Element& element, std::span<const Match> matches, PseudoElement pseudo,
                   const StyleContext& context);

 private:
  struct Winner {
    const Value* value = nullptr;
    const Match* match = nullptr;
  };
  using Winners = std::array<Winner, physical_count>;
  struct KeyHash {
    size_t operator()(const std::vector<const void*>& key) const;
  };

  ComputedStyle compute(Element& element, std::span<const Match> matches, const StyleContext& context);
  void pick_winners(std::span<const Match> matches, bool is_right_to_left);
  void apply(Property property, ComputedStyle& style, struct Computation& computation,
             class VariableResolver& variables);
  void apply_font(ComputedStyle& style, Computation& computation, VariableResolver& variables);
  Value parse_substituted(Property property, const Value& unparsed, VariableResolver& variables);

  Document& document_;
  RuleMatcher& matcher_;
  ViewportSize viewport_;

  Winners winners_;
  Winners user_agent_winners_;
  std::vector<const PropertyDeclaration*> custom_declarations_;
  std::vector<Match> relevant_;
  std::vector<const void*> key_;
  bool reads_attributes_ = false;

  std::unordered_map<std::vector<const void*>, StylePtr, KeyHash> shared_;
  std::unordered_map<std::string, std::vector<PropertyDeclaration>> substituted_;
};

}  // namespace skiff::web::css
