#include "engine/web/html/parser/preload_scanner.h"

#include "base/strings.h"
#include "engine/web/dom/document.h"
#include "engine/web/fetch/fetch.h"
#include "engine/web/html/parser/html_parser.h"

namespace skiff::web::parsing {
namespace {

enum class Resource : uint8_t { None, Script, Module, Style };

Resource resource_of(const Token& token) {
  if (token.tag == Tag::Script) {
    const std::string_view type = trim(token.attribute_or_empty("type"_atom));
    if (equals_ignoring_case(type, "module")) return Resource::Module;
    const bool is_classic = type.empty() || url::is_javascript_essence(type);
    return is_classic && !token.attribute("nomodule"_atom) ? Resource::Script : Resource::None;
  }
  if (token.tag != Tag::Link || token.attribute("disabled"_atom)) return Resource::None;
  const std::string rel = to_ascii_lower(token.attribute_or_empty("rel"_atom));
  if (has_token(rel, "modulepreload")) return Resource::Module;
  return has_token(rel, "stylesheet") && !has_token(rel, "alternate") ? Resource::Style : Resource::None;
}

}  // namespace

void PreloadScanner::scan(std::string_view text, Document& document, const ParserClient& client) {
  input_.append(text);
  std::string_view rest = input_.unread();
  for (Token token; tokenizer_.next(rest, false, token);) {
    if (token.is_end(Tag::Template) && inert_templates_ > 0) --inert_templates_;
    if (token.kind == Token::Kind::StartTag) visit_start_tag(token, document, client);
  }
  input_.keep_only(rest);
}

void PreloadScanner::visit_start_tag(const Token& token, Document& document, const ParserClient& client) {
  // An SVG <title/> or <style/> has no text; in HTML, hardly anyone writes that.
  if (!token.self_closing || token.tag == Tag::Script) tokenizer_.set_state_for(token.tag, true);
  if (token.tag == Tag::Template && (inert_templates_ > 0 || !token.attribute("shadowrootmode"_atom)))
    ++inert_templates_;
  // What follows a policy may not load before the parser has applied it.
  has_met_policy_ |=
      token.tag == Tag::Meta &&
      equals_ignoring_case(token.attribute_or_empty("http-equiv"_atom), "content-security-policy");
  if (inert_templates_ > 0 || has_met_policy_) return;
  if (token.tag == Tag::Base && token.attribute("href"_atom) && !base_url_ &&
      document.base_url() == document.fallback_base_url())
    base_url_ = document.parse_url(token.attribute_or_empty("href"_atom));

  const Resource resource = resource_of(token);
  if (resource == Resource::None) return;
  const std::string_view address =
      trim(token.attribute_or_empty(token.tag == Tag::Script ? "src"_atom : "href"_atom));
  const std::string destination = resource == Resource::Style ? "style" : "script";
  if (address.empty() || !client.will_load(destination)) return;
  const url::Encoding encoding = url::Encoding::for_label(document.encoding()).value_or(url::Encoding());
  std::optional<url::Url> url =
      url::Url::parse(address, base_url_ ? &*base_url_ : &document.base_url(), encoding);
  if (!url || !url->is_http()) return;

  const std::string* crossorigin = token.attribute("crossorigin"_atom);
  FetchRequest request = resource == Resource::Module
                             ? FetchRequest::for_module(std::move(*url), crossorigin)
                             : FetchRequest::for_element(std::move(*url), destination, crossorigin);
  request.integrity = token.attribute_or_empty("integrity"_atom);
  request.nonce = token.attribute_or_empty("nonce"_atom);
  request.is_parser_inserted = true;
  request.referrer_policy = to_ascii_lower(token.attribute_or_empty("referrerpolicy"_atom));
  preload(document.global_scope(), std::move(request));
}

}  // namespace skiff::web::parsing
