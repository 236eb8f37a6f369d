#include "base/json.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "engine/web/html/parser/document_decoder.h"
#include "engine/web/html/parser/input_stream.h"
#include "shared_data.h"

namespace skiff::web::parsing {
namespace {

Json or_null(const std::optional<std::string>& text) { return text ? Json(*text) : Json(); }

// In html5lib's notation.
Json describe(const Token& token) {
  const Doctype& doctype = token.doctype;
  switch (token.kind) {
    case Token::Kind::Text: return Json::Array{"Character", token.text};
    case Token::Kind::Comment: return Json::Array{"Comment", token.text};
    case Token::Kind::EndTag: return Json::Array{"EndTag", token.name.view()};
    case Token::Kind::Doctype:
      return Json::Array{"DOCTYPE", or_null(doctype.name), or_null(doctype.public_id),
                         or_null(doctype.system_id), !doctype.force_quirks};
    default: break;
  }
  Json attributes = Json::object();
  for (const Attribute& attribute : token.attributes) attributes.set(attribute.name.local, attribute.value);
  Json tag = Json::Array{"StartTag", token.name.view(), attributes};
  if (token.self_closing) tag.push(true);
  return tag;
}

Json tokenize(std::string_view text, size_t chunk_size, Tokenizer tokenizer = {}) {
  Json::Array tokens;
  InputBuffer input;
  for (bool is_final = false; !is_final;) {
    is_final = text.empty();
    input.append(text.substr(0, chunk_size));
    text.remove_prefix(std::min(chunk_size, text.size()));
    std::string_view rest = input.unread();
    for (Token token; tokenizer.next(rest, is_final, token) && token.kind != Token::Kind::End;) {
      if (token.kind == Token::Kind::Text && !tokens.empty() && tokens.back().at(0) == "Character")
        tokens.back() = Json::Array{"Character", concat(tokens.back().at(1).string(), token.text)};
      else
        tokens.push_back(describe(token));
    }
    input.keep_only(rest);
  }
  return tokens;
}

Json unescape_twice(const Json& value) {
  return Json::parse(replace_all(value.dump(), "\\\\u", "\\u")).value();
}

Tokenizer tokenizer_in(const std::string& state, const std::string& last_start_tag) {
  using enum Tokenizer::State;
  const std::map<std::string, Tokenizer::State> states{
      {"Data state", Data},       {"PLAINTEXT state", Plaintext}, {"RCDATA state", Rcdata},
      {"RAWTEXT state", Rawtext}, {"Script data state", Script},  {"CDATA section state", Cdata}};
  Tokenizer tokenizer;
  tokenizer.set_state(states.at(state));
  tokenizer.set_last_start_tag(Atom(last_start_tag));
  return tokenizer;
}

std::string sniff(std::string_view bytes, size_t chunk_size) {
  DocumentDecoder decoder({}, url::Encoding::windows_1252(), true);
  for (size_t start = 0; start < bytes.size(); start += chunk_size)
    decoder.decode(bytes.substr(start, chunk_size), false);
  decoder.decode({}, true);
  return to_ascii_lower(decoder.encoding().name());
}

TEST(HtmlTokenizer, ReadsTheSameInAnyChunks) {
  for (const size_t chunk_size : {1, 3, 100}) {
    EXPECT_EQ(tokenize("<A Href='?a&copy=1&lt;' b=c/>&notit;\r\n<!--x--!>", chunk_size).dump(),
              R"([["StartTag","a",{"href":"?a&copy=1<","b":"c/"}],["Character","¬it;\n"],["Comment","x"]])");
  }
}

TEST(DocumentDecoder, PassesAsciiOnBeforeTheEncodingIsKnown) {
  DocumentDecoder decoder({}, url::Encoding::windows_1252(), true);
  EXPECT_EQ(decoder.decode("<title>caf\xC3\xA9", false), "<title>caf");
  EXPECT_EQ(decoder.decode("</title><meta charset=utf-8>", false), "é</title><meta charset=utf-8>");
}

TEST(DocumentDecoder, PrefersTheByteOrderMarkAndThenTheHeader) {
  DocumentDecoder marked(url::Encoding::windows_1252(), {}, true);
  EXPECT_EQ(marked.decode("\xEF\xBB\xBF\xC3\xA9", true), "é");
  DocumentDecoder labelled(url::Encoding::windows_1252(), {}, true);
  EXPECT_EQ(labelled.decode("<meta charset=utf-8>\xE9", true), "<meta charset=utf-8>é");
}

TEST(Html5lib, Tokenizer) {
  size_t count = 0;
  for (const char* file : {"contentModelFlags", "domjs", "entities", "escapeFlag", "namedEntities",
                           "numericEntities", "pendingSpecChanges", "test1", "test2", "test3", "test4",
                           "unicodeChars", "unicodeCharsProblematic"}) {
    const Json cases =
        Json::parse(SHARED_DATA_OR_SKIP(concat("html5lib-tests/tokenizer/", file, ".test"))).value();
    for (const Json& written : cases["tests"].items()) {
      const Json test = written["doubleEscaped"].boolean() ? unescape_twice(written) : written;
      const Json states =
          test.contains("initialStates") ? test["initialStates"] : Json(Json::Array{"Data state"});
      for (const Json& state : states.items()) {
        const Tokenizer tokenizer = tokenizer_in(state.string(), test["lastStartTag"].string());
        for (const size_t chunk_size : {1, 1000})
          EXPECT_EQ(tokenize(test["input"].string(), chunk_size, tokenizer).dump(), test["output"].dump())
              << test["input"].dump() << state.string();
      }
      ++count;
    }
  }
  EXPECT_EQ(count, 6806U);
}

// The standard's prescan reads a <meta> inside a script or a style. Chromium does not, and neither do we.
constexpr std::array<std::string_view, 3> declared_in_raw_text{
    "<!DOCTYPE HTML>\n<script>document.write('<meta charset=\"iso8859-2\">')</script>",
    "<!DOCTYPE HTML>\n<script type=\"text/plain\"><meta charset=\"iso8859-2\"></script>",
    "<!DOCTYPE HTML>\n<style type=\"text/plain\"><meta charset=\"iso8859-2\"></style>"};

TEST(Html5lib, Encoding) {
  constexpr std::string_view data_line = "#data\n";
  constexpr std::string_view encoding_line = "#encoding\n";
  for (const char* file : {"tests1.dat", "tests2.dat", "test-yahoo-jp.dat"}) {
    const std::string text = SHARED_DATA_OR_SKIP(concat("html5lib-tests/encoding/", file));
    for (size_t start = text.find(data_line); start != std::string::npos;
         start = text.find(data_line, start)) {
      start += data_line.size();
      const size_t end = text.find(encoding_line, start);
      const std::string bytes = text.substr(start, end - start);
      std::string expected =
          to_ascii_lower(split(std::string_view(text).substr(end + encoding_line.size()), '\n').front());
      if (std::ranges::contains(declared_in_raw_text, trim(bytes))) expected = "windows-1252";
      for (const size_t chunk_size : {7, 100000})
        EXPECT_EQ(sniff(bytes, chunk_size), expected) << bytes.substr(0, 300);
    }
  }
}

}  // namespace
}  // namespace skiff::web::parsing
