#include "engine/web/html/parser/html_parser.h"

#include <filesystem>

#include "base/strings.h"
#include "engine/web/dom/character_data.h"
#include "engine/web/dom/document_type.h"
#include "engine/web/dom/element_factory.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/elements/html_template_element.h"
#include "engine/web/html/parser/serializer.h"
#include "engine_environment.h"
#include "shared_data.h"

namespace skiff::web {
namespace {

std::string name_in_dump(const QualifiedName& name) {
  const std::unordered_map<Atom, std::string_view> prefixes{{ns::svg(), "svg "},
                                                            {ns::mathml(), "math "},
                                                            {ns::xlink(), "xlink "},
                                                            {ns::xml(), "xml "},
                                                            {ns::xmlns(), "xmlns "}};
  return concat(prefixes.contains(name.ns) ? prefixes.at(name.ns) : "", name.local);
}

std::string dump_leaf(const Node& node) {
  if (node.is_text()) return concat('"', static_cast<const CharacterData&>(node).data(), '"');
  if (node.is_comment()) return concat("<!-- ", static_cast<const CharacterData&>(node).data(), " -->");
  const auto& doctype = static_cast<const DocumentType&>(node);
  const bool has_ids = !doctype.public_id().empty() || !doctype.system_id().empty();
  return concat("<!DOCTYPE ", doctype.name(),
                has_ids ? concat(" \"", doctype.public_id(), "\" \"", doctype.system_id(), '"') : "", '>');
}

// In html5lib's notation.
std::string dump(const Node& parent, const std::string& indent = "| ") {
  std::string text;
  for (const Node& node : children_of(parent)) {
    const Element* element = node.as_element();
    text += concat(
        indent, element ? concat('<', name_in_dump(element->qualified_name()), '>') : dump_leaf(node), '\n');
    if (!element) continue;
    std::map<std::string, std::string> attributes;
    for (const auto& [name, value] : element->attribute_list()) attributes[name_in_dump(name)] = value;
    for (const auto& [name, value] : attributes) text += concat(indent, "  ", name, "=\"", value, "\"\n");
    if (node.is_html("template"_atom))
      text += concat(indent, "  content\n",
                     dump(static_cast<const HTMLTemplateElement&>(node).content(), indent + "    "));
    text += dump(node, indent + "  ");
  }
  return text;
}

using TreeCase = std::map<std::string, std::string>;

std::vector<TreeCase> read_cases(std::string_view text) {
  std::vector<TreeCase> cases;
  std::string section;
  for (const std::string_view line : split(text, '\n')) {
    if (line == "#data") cases.emplace_back();
    if (is_one_of(line, {"#data", "#errors", "#new-errors", "#document-fragment", "#script-off", "#script-on",
                         "#document"}))
      cases.back()[section = line];
    else
      cases.back()[section] += concat(line, '\n');
  }
  for (TreeCase& test : cases) {
    if (!test["#data"].empty()) test["#data"].pop_back();
    while (test["#document"].ends_with("\n\n")) test["#document"].pop_back();
  }
  return cases;
}

// A script's text is what it writes. One with a src blocks the parser, and then writes that.
class WritingClient final : public ParserClient {
 public:
  bool script_closed(Element& script) override {
    if (!script.has_attribute("src"_atom)) {
      HtmlParser::of(script.document())->write(replace_all(script.child_text(), "<\\/", "</"));
      return false;
    }
    pending = script.attribute_or_empty("src"_atom);
    return true;
  }
  void parsing_ended() override { has_ended = true; }
  bool will_load(std::string_view destination) const override { return false; }

  std::string pending;
  bool has_ended = false;
};

class HtmlParsing : public test::EngineTest {
 protected:
  Document& parse(std::string_view bytes, size_t chunk_size = 4096, ParserOptions options = {}) const {
    Document& document = new_html_document();
    options.transport_encoding = url::Encoding::utf8();
    HtmlParser& parser = *HtmlParser::create(document, nullptr, options);
    for (size_t start = 0; start < bytes.size(); start += chunk_size)
      parser.append_bytes(bytes.substr(start, chunk_size));
    parser.finish();
    return document;
  }

  std::string run(const TreeCase& test, size_t chunk_size) const {
    if (!test.contains("#document-fragment"))
      return dump(parse(test.at("#data"), chunk_size, {.scripting = !test.contains("#script-off")}));
    const std::vector<std::string_view> words = split_on_whitespace(test.at("#document-fragment"));
    QualifiedName name{Atom(words.back()), ns::html()};
    if (words.size() > 1) name.ns = words.front() == "svg" ? ns::svg() : ns::mathml();
    return dump(
        *parse_fragment(*create_element(new_html_document(), name, CreatedBy::Script), test.at("#data")));
  }
};

TEST_F(HtmlParsing, RepairsMisnestedMarkup) {
  EXPECT_EQ(
      serialize_children(*parse("<b>1<p>2</b>3<table>4<td>5</table><svg><foreignobject><br></svg>").body()),
      "<b>1</b><p><b>2</b>34<table><tbody><tr><td>5</td></tr></tbody></table>"
      "<svg><foreignObject><br></foreignObject></svg></p>");
}

TEST_F(HtmlParsing, CapsTheDepthOfTheTree) {
  std::string markup;
  for (int count = 0; count < 20000; ++count) markup += "<div>";
  int depth = 0;
  for (const Node* node = parse(markup).document_element(); node; node = node->last_child()) ++depth;
  EXPECT_EQ(depth, 513);
}

TEST_F(HtmlParsing, KeepsPlainTextAsText) {
  EXPECT_EQ(parse("\n<b>&amp;\r\n", 1, {.plain_text = true}).body()->descendant_text(), "\n<b>&amp;\n");
}

TEST_F(HtmlParsing, WritesAtTheInsertionPointAndWaitsForScripts) {
  Document& document = new_html_document();
  auto* client = js::make<WritingClient>();
  HtmlParser& parser = *HtmlParser::create(document, client);
  parser.append_text("<body><script><script src=2><\\/script>3<i</script> id=x>4");
  parser.finish();
  EXPECT_TRUE(parser.is_blocked());
  EXPECT_FALSE(client->has_ended);

  parser.resume([&] { parser.write(client->pending); });
  EXPECT_TRUE(client->has_ended);
  EXPECT_TRUE(serialize_children(*document.body()).ends_with("</script>23<i id=\"x\">4</i>"));
  EXPECT_EQ(HtmlParser::of(document), nullptr);
}

TEST_F(HtmlParsing, Html5libTreeConstruction) {
  const std::string folder = "html5lib-tests/tree-construction/";
  SHARED_DATA_OR_SKIP(folder + "README.md");
  size_t count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(test::shared_data_folder + folder)) {
    if (entry.path().extension() != ".dat") continue;
    for (const TreeCase& test : read_cases(SHARED_DATA_OR_SKIP(folder + entry.path().filename().string()))) {
      ++count;
      const std::string whole = run(test, 1 << 20);
      EXPECT_EQ(run(test, 1), whole) << test.at("#data");
      EXPECT_EQ(whole, test.at("#document")) << test.at("#data");
    }
  }
  EXPECT_EQ(count, 1792U);
}

}  // namespace
}  // namespace skiff::web
