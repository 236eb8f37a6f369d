#include "engine/web/html/scripting/import_map.h"

#include "base/strings.h"
#include "engine/js/errors.h"

namespace skiff::web {
namespace {

std::optional<url::Url> parse_url_like(std::string_view specifier, const url::Url& base_url) {
  const bool is_relative =
      specifier.starts_with('/') || specifier.starts_with("./") || specifier.starts_with("../");
  return url::Url::parse(specifier, is_relative ? &base_url : nullptr);
}

}  // namespace

Result<void> ImportMap::merge_rules(Rules& rules, const Json& given, const url::Url& base_url) {
  if (!given.is_object()) return fail(JsError::Type, "An import map's specifiers must be a JSON object.");
  for (const auto& [key, address] : given.members()) {
    if (key.empty()) continue;
    std::optional<url::Url> url =
        address.is_string() ? parse_url_like(address.string(), base_url) : std::nullopt;
    if (url && key.ends_with('/') && !url->href().ends_with('/')) url.reset();
    const std::optional<url::Url> key_url = parse_url_like(key, base_url);
    rules.emplace(key_url ? key_url->href() : key, std::move(url));
  }
  return {};
}

Result<void> ImportMap::merge(std::string_view text, const url::Url& base_url) {
  const Result<Json> parsed = Json::parse(text);
  if (!parsed) return fail(JsError::Syntax, "Failed to parse import map: " + parsed.error().message);
  if (!parsed->is_object()) return fail(JsError::Type, "An import map must be a JSON object.");

  // A faulty map adds nothing.
  ImportMap merged = *this;
  if (const Json* imports = parsed->find("imports")) TRY(merge_rules(merged.imports_, *imports, base_url));
  if (const Json* scopes = parsed->find("scopes")) {
    if (!scopes->is_object()) return fail(JsError::Type, "An import map's scopes must be a JSON object.");
    for (const auto& [prefix, rules] : scopes->members())
      if (const auto url = url::Url::parse(prefix, &base_url))
        TRY(merge_rules(merged.scopes_[url->href()], rules, base_url));
  }
  *this = std::move(merged);
  return {};
}

Result<std::optional<url::Url>> ImportMap::match(const Rules& rules, std::string_view specifier,
                                                 bool allows_prefixes) {
  for (const auto& [key, address] : rules) {
    if (key != specifier && !(allows_prefixes && key.ends_with('/') && specifier.starts_with(key))) continue;
    if (address && key == specifier) return address;
    std::optional<url::Url> url =
        address ? url::Url::parse(specifier.substr(key.size()), &*address) : std::nullopt;
    if (url && address && url->href().starts_with(address->href())) return url;
    return fail(JsError::Type, concat("The import map blocks the module specifier \"", specifier, "\"."));
  }
  return std::nullopt;
}

Result<url::Url> ImportMap::resolve(std::string_view specifier, const url::Url& base_url) const {
  const std::optional<url::Url> as_url = parse_url_like(specifier, base_url);
  const std::string_view normalized = as_url ? as_url->href() : specifier;
  const bool allows_prefixes = !as_url || as_url->is_special();
  for (const auto& [prefix, rules] : scopes_) {
    if (prefix != base_url.href() && !(prefix.ends_with('/') && base_url.href().starts_with(prefix)))
      continue;
    if (auto url = TRY(match(rules, normalized, allows_prefixes))) return std::move(*url);
  }
  if (auto url = TRY(match(imports_, normalized, allows_prefixes))) return std::move(*url);
  if (as_url) return *as_url;
  return fail(JsError::Type, concat("Failed to resolve module specifier \"", specifier,
                                    R"(". Relative references must start with either "/", "./", or "../".)"));
}

}  // namespace skiff::web
