#include "engine/web/css/style/variables.h"

#include "base/strings.h"
#include "engine/web/css/cssom/at_rules.h"
#include "engine/web/css/cssom/style_sheet_list.h"
#include "engine/web/css/syntax/tokenizer.h"
#include "engine/web/dom/document.h"

namespace skiff::web::css {
namespace {

constexpr int max_nesting = 32;
constexpr int max_reference_depth = 64;
// Each reference can double the text.
constexpr size_t max_value_bytes = 1U << 20U;

bool is_reference(const Token& token) { return token.is_function("var") || token.is_function("env"); }

// Keeps `var(--n)px` from becoming one token.
void append_apart(std::string& out, std::string_view text) {
  const auto is_word = [](char c) { return is_ascii_alphanumeric(c) || c == '-' || c == '_' || c == '%'; };
  if (!out.empty() && !text.empty() && is_word(out.back()) && is_word(text.front())) out += "/**/";
  out += text;
}

}  // namespace

void VariableResolver::resolve(std::span<const PropertyDeclaration* const> declarations,
                               ComputedStyle& style) {
  if (declarations.empty()) return;
  const auto variables = std::make_shared<Variables>(style.variables);
  style.variables = variables;
  style.declares_variables = true;
  resolving_ = variables.get();
  for (const PropertyDeclaration* declaration : declarations)
    unresolved_[declaration->custom_name] = &declaration->value;
  for (const PropertyDeclaration* declaration : declarations) find(declaration->custom_name);
}

const std::string* VariableResolver::find(Atom name) {
  if (const auto pending = unresolved_.extract(name)) {
    const Value& value = *pending.mapped();
    // Invalid while it is being worked out, which is what a cycle should see.
    if (value.kind == Value::Kind::Unparsed || value.is("initial"_atom)) resolving_->own[name] = std::nullopt;
    if (value.kind == Value::Kind::Unparsed && ++reference_depth_ <= max_reference_depth) {
      std::optional<std::string> text = substitute(value.text());
      resolving_->own[name] = std::move(text);
    }
    if (value.kind == Value::Kind::Unparsed) --reference_depth_;
  }

  const CSSPropertyRule* registered = nullptr;
  if (registry_ && registry_->registered_properties.contains(name))
    registered = registry_->registered_properties.at(name);
  const bool inherits = !registered || registered->inherits();
  for (const Variables* at = inherits || style_.declares_variables ? style_.variables.get() : nullptr; at;
       at = inherits ? at->inherited.get() : nullptr) {
    const auto found = at->own.find(name);
    if (found == at->own.end()) continue;
    if (const std::optional<std::string>& text = found->second) return &*text;
    break;
  }
  if (!registered) return nullptr;
  const std::optional<std::string>& initial = registered->initial_value();
  return initial ? &*initial : nullptr;
}

bool VariableResolver::append_reference(const Token& function, std::string& out, int depth) {
  TokenStream arguments = TokenStream::contents_of(function).trimmed();
  const std::string_view name = arguments.next().value;
  std::string environment;
  if (name.starts_with("safe-area-inset-")) environment = "0px";
  if (name == "preferred-text-scale") environment = format_number(text_scale);
  const std::string* text =
      function.is_function("var") ? find(Atom(name)) : (environment.empty() ? nullptr : &environment);
  if (text) {
    append_apart(out, *text);
    return out.size() < max_value_bytes;
  }
  arguments.skip_whitespace();
  return arguments.skip(TokenType::Comma) && append_substituted(arguments.trimmed(), out, depth + 1);
}

bool VariableResolver::append_substituted(TokenStream tokens, std::string& out, int depth) {
  if (depth > max_nesting) return false;
  for (bool follows_reference = false; !tokens.at_end();) {
    const Token& token = tokens.next();
    if (is_reference(token)) {
      if (!append_reference(token, out, depth)) return false;
    } else if (std::ranges::none_of(std::span(&token + 1, token.inner_count), is_reference)) {
      follows_reference ? append_apart(out, token.source) : void(out += token.source);
    } else {
      const std::string_view opener = token.source.substr(0, token.source.find_first_of("([{") + 1);
      out += opener;
      if (!append_substituted(TokenStream::contents_of(token), out, depth + 1)) return false;
      out += ")]}"[std::string_view("([{").find(opener.back())];
    }
    follows_reference = is_reference(token);
  }
  return true;
}

std::optional<std::string> VariableResolver::substitute(std::string_view text) {
  if (!text.contains('(')) return std::string(text);
  std::string out;
  if (!append_substituted(TokenList(text).stream(), out, 0)) return std::nullopt;
  return out;
}

std::string read_variable(Document& document, const ComputedStyle& style, Atom name) {
  const std::string* text = VariableResolver(&StyleSheetList::of(document).rules(), style).find(name);
  return text ? *text : "";
}

}  // namespace skiff::web::css
