#include "engine/web/dom/dom_token_list.h"

#include "base/strings.h"

namespace skiff::web {

namespace {

struct TokenLists final : js::Cell {
  std::vector<js::Member<DOMTokenList>> lists;

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, lists); }
};

Result<void> validate(std::span<const std::string> tokens) {
  for (const std::string& token : tokens) {
    if (token.empty()) return fail(DomError::Syntax, "a token must not be empty");
    if (std::ranges::any_of(token, is_ascii_whitespace))
      return fail(DomError::InvalidCharacter, concat("the token '", token, "' contains whitespace"));
  }
  return {};
}

std::vector<std::string_view> without_repeats(const std::vector<std::string_view>& tokens) {
  std::vector<std::string_view> unique;
  unique.reserve(tokens.size() + 1);
  for (const std::string_view token : tokens)
    if (!std::ranges::contains(unique, token)) unique.push_back(token);
  return unique;
}

// Null for an attribute that has no fixed vocabulary.
const char* supported_tokens(const Element& element, Atom attribute) {
  if (attribute == "blocking"_atom) return "render";
  if (attribute == "sandbox"_atom)
    return "allow-downloads allow-forms allow-modals allow-popups allow-popups-to-escape-sandbox "
           "allow-same-origin allow-scripts allow-top-navigation";
  if (attribute != "rel"_atom) return nullptr;
  return element.is_html("link"_atom) ? "stylesheet preload modulepreload" : "noopener noreferrer opener";
}

}  // namespace

DOMTokenList& DOMTokenList::of(Element& element, Atom attribute) {
  auto& known = element.supplement<TokenLists>();
  for (const auto& list : known.lists)
    if (list->attribute_ == attribute) return *list;
  return *known.lists.emplace_back(js::make<DOMTokenList>(element, attribute));
}

std::vector<std::string_view> DOMTokenList::tokens() const {
  return without_repeats(split_on_whitespace(value()));
}

void DOMTokenList::store(const std::vector<std::string_view>& tokens) {
  if (!tokens.empty() || element_->has_attribute(attribute_)) set_value(join(without_repeats(tokens), " "));
}

std::optional<std::string_view> DOMTokenList::item(uint32_t index) const {
  const auto all = tokens();
  return index < all.size() ? std::optional(all[index]) : std::nullopt;
}

bool DOMTokenList::contains(std::string_view token) const { return has_token(value(), token); }

Result<void> DOMTokenList::add(const std::vector<std::string>& added) {
  TRY(validate(added));
  auto all = split_on_whitespace(value());
  all.insert(all.end(), added.begin(), added.end());
  store(all);
  return {};
}

Result<void> DOMTokenList::remove(const std::vector<std::string>& removed) {
  TRY(validate(removed));
  auto all = split_on_whitespace(value());
  std::erase_if(all, [&removed](std::string_view token) { return std::ranges::contains(removed, token); });
  store(all);
  return {};
}

Result<bool> DOMTokenList::toggle(const std::string& token, std::optional<bool> force) {
  TRY(validate({&token, 1}));
  const bool present = contains(token);
  const bool wanted = force.value_or(!present);
  if (wanted != present) TRY(wanted ? add({token}) : remove({token}));
  return wanted;
}

Result<bool> DOMTokenList::replace(const std::string& token, const std::string& replacement) {
  // An empty token is reported before whitespace in the other.
  TRY(validate(replacement.empty() ? std::array{replacement, token} : std::array{token, replacement}));
  if (!contains(token)) return false;
  auto all = split_on_whitespace(value());
  std::ranges::replace(all, token, replacement);
  store(all);
  return true;
}

Result<bool> DOMTokenList::supports(std::string_view token) const {
  const char* supported = supported_tokens(*element_, attribute_);
  if (!supported)
    return fail(JsError::Type, concat("the ", attribute_, " attribute has no supported tokens"));
  return has_token(supported, to_ascii_lower(token));
}

void DOMTokenList::Trace(js::Visitor* visitor) const {
  js::trace(visitor, element_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
