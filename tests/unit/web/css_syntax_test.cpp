#include <gtest/gtest.h>

#include "base/json.h"
#include "base/strings.h"
#include "engine/web/css/syntax/an_plus_b.h"
#include "engine/web/css/syntax/rules.h"
#include "engine/web/css/syntax/tokenizer.h"
#include "shared_data.h"

// The data's README describes the JSON form.
namespace skiff::web::css {
namespace {

using Array = Json::Array;

Array to_json(TokenStream tokens, Array items = {});

Json numeric_json(const char* kind, const Token& token) {
  Array item{kind, token.number, token.is_integer ? "integer" : "number"};
  if (token.is(TokenType::Dimension)) item.emplace_back(token.value);
  return item;
}

Json to_json(const Token& token) {
  const TokenStream contents = TokenStream::contents_of(token);
  switch (token.type) {
    case TokenType::Whitespace: return " ";
    case TokenType::Ident: return Array{"ident", token.value};
    case TokenType::AtKeyword: return Array{"at-keyword", token.value};
    case TokenType::Hash: return Array{"hash", token.value, token.is_identifier ? "id" : "unrestricted"};
    case TokenType::String: return Array{"string", token.value};
    case TokenType::Url: return Array{"url", token.value};
    case TokenType::BadString: return Array{"error", "bad-string"};
    case TokenType::BadUrl: return Array{"error", "bad-url"};
    case TokenType::StrayCloser: return Array{"error", token.source};
    case TokenType::Number: return numeric_json("number", token);
    case TokenType::Percentage: return numeric_json("percentage", token);
    case TokenType::Dimension: return numeric_json("dimension", token);
    case TokenType::Function: return to_json(contents, {"function", token.value});
    case TokenType::Parentheses: return to_json(contents, {"()"});
    case TokenType::Brackets: return to_json(contents, {"[]"});
    case TokenType::Braces: return to_json(contents, {"{}"});
    default: return token.source;
  }
}

Array to_json(TokenStream tokens, Array items) {
  while (!tokens.at_end()) items.push_back(to_json(tokens.next()));
  return items;
}

Json to_json(const RawRule& rule) {
  const Json block = rule.block ? Json(to_json(*rule.block)) : Json();
  if (rule.at_name.empty()) return Array{"qualified rule", to_json(rule.prelude), block};
  return Array{"at-rule", rule.at_name, to_json(rule.prelude), block};
}

Json to_json(const Declaration& declaration) {
  return Array{"declaration", declaration.name, to_json(declaration.value), declaration.important};
}

Json to_json(const BlockItem& item) {
  return std::visit([](const auto& inner) { return to_json(inner); }, item);
}

template <class Item>
Json to_json(const std::vector<Item>& items) {
  Json list = Json::array();
  for (const Item& item : items) list.push(to_json(item));
  return list;
}

template <class Item>
Json to_json(const std::optional<Item>& item) {
  return item ? to_json(*item) : Json();
}

bool is_error_report(const Json& item) {
  return item.at(0).string() == "error" &&
         is_one_of(item.at(1).string(), {"invalid", "empty", "extra-input", "eof-in-string", "eof-in-url"});
}

// The data follows an older level of the standard, which had tokens such as `~=` and did not trim a
// declaration's value. It also reports parse errors, and spells numbers out.
Json modernise(const Json& expected) {
  if (!expected.is_array()) return expected;
  if (is_error_report(expected)) return {};
  Array items;
  for (const Json& item : expected.items()) {
    if (is_one_of(item.string(), {"~=", "|=", "^=", "$=", "*=", "||"})) {
      for (const char c : item.string()) items.emplace_back(std::string(1, c));
    } else if (!is_error_report(item)) {
      items.push_back(modernise(item));
    }
  }
  if (is_one_of(expected.at(0).string(), {"number", "percentage", "dimension"}))
    items.erase(items.begin() + 1);
  if (expected.at(0).string() == "declaration") {
    Array value = items[2].items();
    while (!value.empty() && value.back().string() == " ") value.pop_back();
    while (!value.empty() && value.front().string() == " ") value.erase(value.begin());
    items[2] = value;
  }
  return items;
}

void check(const std::string& file, const std::function<Json(TokenStream)>& parse) {
  const Json cases = Json::parse(SHARED_DATA_OR_SKIP("css-parsing-tests/" + file)).value_or(Json());
  ASSERT_FALSE(cases.items().empty());
  for (size_t index = 0; index < cases.items().size(); index += 2) {
    const Json expected = modernise(cases.at(index + 1));
    // The tokenizer makes these only inside the descriptor of that name, which reads its source instead.
    if (expected.dump().contains("unicode-range")) continue;
    const std::string& input = cases.at(index).string();
    EXPECT_EQ(parse(TokenList(input).stream()).dump(), expected.dump()) << input;
  }
}

TEST(CssSyntaxData, ComponentValues) {
  check("component_value_list.json", [](TokenStream tokens) { return Json(to_json(tokens)); });
}

TEST(CssSyntaxData, Stylesheets) {
  check("stylesheet.json", [](TokenStream tokens) { return to_json(parse_stylesheet(tokens)); });
}

TEST(CssSyntaxData, RuleLists) {
  check("rule_list.json", [](TokenStream tokens) { return to_json(parse_rule_list(tokens)); });
}

TEST(CssSyntaxData, BlockContents) {
  check("blocks_contents.json", [](TokenStream tokens) { return to_json(parse_block_contents(tokens)); });
}

TEST(CssSyntaxData, OneRule) {
  check("one_rule.json", [](TokenStream tokens) { return to_json(parse_rule(tokens)); });
}

TEST(CssSyntaxData, OneDeclaration) {
  check("one_declaration.json", [](TokenStream tokens) { return to_json(parse_declaration(tokens)); });
}

TEST(CssSyntaxData, AnPlusB) {
  check("An+B.json", [](TokenStream tokens) {
    const auto nth = AnPlusB::consume(tokens);
    return nth && tokens.at_end() ? Json(Array{nth->a, nth->b}) : Json();
  });
}

TEST(CssSyntax, KeepsTheSourceOfAValue) {
  const TokenList tokens("--x: { a /* b */ } f(1) ! important; p:hover { c: d }");
  const std::vector<BlockItem> items = parse_block_contents(tokens.stream());
  ASSERT_EQ(items.size(), 2U);
  EXPECT_EQ(std::get<Declaration>(items[0]).value.source(), "{ a /* b */ } f(1)");
  EXPECT_TRUE(std::get<Declaration>(items[0]).important);
  EXPECT_EQ(std::get<RawRule>(items[1]).prelude.source(), "p:hover ");
}

TEST(CssSyntax, NestsWithoutRecursion) {
  EXPECT_EQ(TokenList(std::string(200000, '(')).stream().peek().inner_count, 199999U);
}

}  // namespace
}  // namespace skiff::web::css
