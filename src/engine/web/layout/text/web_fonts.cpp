#include "engine/web/layout/text/web_fonts.h"

#include "base/strings.h"
#include "engine/web/css/cssom/at_rules.h"
#include "engine/web/css/cssom/css_style_sheet.h"
#include "engine/web/css/style/rule_matching.h"
#include "engine/web/css/syntax/tokenizer.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/fetch/fetch.h"
#include "engine/web/html/document_load.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/layout/document_layout.h"
#include "engine/web/layout/text/woff.h"

namespace skiff::web::layout {
namespace {

using css::TokenStream;
using css::TokenType;

// Faces last as long as the process.
constexpr size_t max_total_bytes = 128U << 20U;

struct DeclaredFace {
  std::string family;
  std::pair<int, int> weights{400, 400};
  bool is_italic = false;
  // Those not yet tried.
  std::vector<url::Url> sources;
  Face* face = nullptr;
  bool is_loading = false;
};

struct WebFonts final : js::Cell {
  explicit WebFonts(Document& owner) : document(&owner) {}
  void Trace(js::Visitor* visitor) const override { js::trace(visitor, document, rules); }

  js::Member<Document> document;
  std::vector<js::Member<CSSFontFaceRule>> rules;
  // By the rule's text, so that a face outlasts a change to its sheet.
  std::map<std::string, std::shared_ptr<DeclaredFace>> faces;
  size_t loads = 0;
  std::vector<std::function<void()>> waiters;
};

// Those of the active documents that have had rules.
std::vector<js::Persistent<WebFonts>>& all_sets() {
  static auto& sets = *new std::vector<js::Persistent<WebFonts>>;
  return sets;
}

// The argument of url() or format(), or else the token's own text.
std::string text_of(const css::Token& token) {
  return std::string(token.is(TokenType::Function) ? TokenStream::contents_of(token).trimmed().peek().value
                                                   : token.value);
}

std::vector<url::Url> readable_sources(TokenStream list, const url::Url& base) {
  std::vector<url::Url> sources;
  do {
    TokenStream source = list.take_until(TokenType::Comma).trimmed();
    const css::Token& place = source.next();
    source.skip_whitespace();
    const std::string format = source.at_end() ? "" : text_of(source.peek());
    const auto url = url::Url::parse(text_of(place), &base);
    if (url && (place.is(TokenType::Url) || equals_ignoring_case(place.value, "url")) &&
        !url->pathname().ends_with(".woff2") &&
        is_one_of(format, {"", "woff", "truetype", "opentype", "collection"}))
      sources.push_back(*url);
  } while (list.skip(TokenType::Comma));
  return sources;
}

int weight_of(std::string_view word) {
  return static_cast<int>(parse_integer(word).value_or(word == "bold" ? 700 : 400));
}

// A family has one face for each style here, so of its subsets it gets the one with the Latin letters.
bool covers_latin(std::string_view ranges) {
  return std::ranges::any_of(split(ranges, ','), [](std::string_view range) {
    const std::string digits = replace_all(to_ascii_lower(trim(range)), "u+", "");
    const auto bound = [](const std::string& hex) { return std::strtoul(hex.c_str(), nullptr, 16); };
    return bound(replace_all(digits, "?", "0")) <= 'a' &&
           bound(replace_all(digits.substr(digits.find('-') + 1), "?", "f")) >= 'a';
  });
}

DeclaredFace read_rule(const CSSFontFaceRule& rule) {
  DeclaredFace face;
  for (const auto& [name, value] : rule.descriptors()) {
    const css::TokenList tokens(value);
    const css::Token& first = tokens.stream().peek();
    const std::vector<std::string_view> words = split_on_whitespace(value);
    if (name == "font-family") face.family = first.is(TokenType::String) ? text_of(first) : join(words, " ");
    if (name == "src") face.sources = readable_sources(tokens.stream(), rule.sheet().base_url());
    if (name == "font-style") face.is_italic = !first.is_ident("normal");
    if (name == "font-weight" && !words.empty())
      face.weights = std::minmax(weight_of(words.front()), weight_of(words.back()));
    if (name == "unicode-range" && !covers_latin(value)) return {};
  }
  return face;
}

// The same font, met on many pages, is kept once.
Face* face_from(std::string bytes, FaceStyle style) {
  static auto& faces = *new std::vector<std::unique_ptr<Face>>;
  static size_t total_bytes = 0;
  std::optional<std::string> file = unpack_font(std::move(bytes), max_total_bytes / 4);
  if (!file) return nullptr;
  for (const auto& face : faces)
    if (face->style() == style && face->file().bytes == *file) return face.get();
  if (total_bytes + file->size() > max_total_bytes) return nullptr;
  total_bytes += file->size();
  return faces.emplace_back(std::make_unique<Face>(FontFile{.bytes = std::move(*file)}, style, 0, nullptr))
      .get();
}

void lay_out_again(Document& document) {
  forget_chosen_faces();
  for (Node* node = &document; node; node = next_including_shadows(*node)) {
    const auto* element = js::downcast<Element>(node);
    if (!element || !css::rendering_of(*element)) continue;
    css::mark_for_layout(*node);
    css::mark_for_layout(*node, Dirty::Boxes);
  }
}

void load(WebFonts& fonts, const std::shared_ptr<DeclaredFace>& declared) {
  static const std::string anonymous;
  FetchRequest request = FetchRequest::for_element(declared->sources.front(), "font", &anonymous);
  request.initiator_type = "css";
  declared->sources.erase(declared->sources.begin());
  declared->is_loading = true;
  if (fonts.loads++ == 0) DocumentLoad::of(*fonts.document).delay_load_event();
  fetch_whole(&fonts.document->global_scope(), std::move(request),
              [fonts = js::Persistent<WebFonts>(&fonts), declared](Result<WholeResponse> response) {
                declared->is_loading = false;
                if (response && response->head.is_ok())
                  declared->face =
                      face_from(std::move(response->body), {declared->weights.first, declared->is_italic});
                if (declared->face) lay_out_again(*fonts->document);
                if (!declared->face && !declared->sources.empty()) load(*fonts, declared);
                if (--fonts->loads > 0) return;
                for (const auto& waiter : std::exchange(fonts->waiters, {})) waiter();
                DocumentLoad::of(*fonts->document).release_load_event();
              });
}

std::span<CSSFontFaceRule* const> rules_of(Document& document) {
  const css::RuleSet* rules = css::RuleMatcher(document).rules_of(document);
  return rules ? std::span(rules->font_faces) : std::span<CSSFontFaceRule* const>();
}

}  // namespace

void lay_out_text_again(Document& document) { lay_out_again(document); }

void update_web_fonts(Document& document) {
  const std::span<CSSFontFaceRule* const> rules = rules_of(document);
  if (rules.empty() && !document.find_supplement<WebFonts>()) return;
  WebFonts& fonts = document.supplement<WebFonts>();
  if (std::ranges::equal(rules, fonts.rules, {}, {}, [](const auto& rule) { return rule.Get(); })) return;
  if (!std::ranges::contains(all_sets(), &fonts, [](const auto& set) { return set.Get(); })) {
    all_sets().emplace_back(&fonts);
    document.global_scope().on_deactivation(&fonts, [gone = &fonts] {
      gone->waiters.clear();
      std::erase_if(all_sets(), [gone](const auto& set) { return set.Get() == gone; });
      forget_chosen_faces();
    });
  }
  fonts.rules.assign(rules.begin(), rules.end());
  auto earlier = std::exchange(fonts.faces, {});
  for (CSSFontFaceRule* rule : rules) {
    const std::string key = rule->sheet().base_url().href() + rule->css_text();
    fonts.faces[key] =
        earlier.contains(key) ? earlier[key] : std::make_shared<DeclaredFace>(read_rule(*rule));
  }
  if (fonts.faces != earlier) lay_out_again(document);
}

Face* find_web_face(std::string_view family, FaceStyle style) {
  WebFonts* owner = nullptr;
  std::shared_ptr<DeclaredFace> best;
  const auto distance = [style](const DeclaredFace& face) {
    const FaceStyle nearest{std::clamp(style.weight, face.weights.first, face.weights.second),
                            face.is_italic};
    return Face({}, nearest, 0, nullptr).distance_from(style);
  };
  for (const js::Persistent<WebFonts>& fonts : all_sets())
    for (const auto& [text, face] : fonts->faces)
      if (equals_ignoring_case(face->family, family) && (!best || distance(*face) < distance(*best)))
        std::tie(owner, best) = std::pair(fonts.Get(), face);
  if (best && !best->face && !best->is_loading && !best->sources.empty()) load(*owner, best);
  return best ? best->face : nullptr;
}

bool is_loading_web_fonts(Document& document) {
  if (!document.window() || rules_of(document).empty()) return false;
  update_layout(document);
  return document.supplement<WebFonts>().loads > 0;
}

void when_web_fonts_settle(Document& document, std::function<void()> callback) {
  if (is_loading_web_fonts(document))
    document.supplement<WebFonts>().waiters.push_back(std::move(callback));
  else
    callback();
}

}  // namespace skiff::web::layout
