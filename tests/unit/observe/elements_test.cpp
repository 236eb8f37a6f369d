#include <gtest/gtest.h>

#include "observe/elements/element_filter.h"
#include "observe/readers.h"
#include "test_page.h"

namespace skiff::observe::test {
namespace {

// The selector of the element with the attribute `this`.
std::string selector(std::string_view markup) {
  const Snapshot page = parse(markup);
  NodeIndex index = 0;
  while (!page.has_attribute(index, "this")) ++index;
  return ask("getNodeDetails", markup, {{"backendNodeId", page[index].backend_id}})["nodeDetails"]["selector"]
      .string();
}

TEST(Links, AreVisibleAbsoluteAndListedOnce) {
  const char* page =
      "<a href=a><img></a><a href=/dir/a>A</a><a href=h hidden>H</a><a href=b><img alt=B></a><a>no</a>";
  EXPECT_EQ(ask("getLinks", page)["links"].dump(),
            R"([{"backendNodeId":2,"text":"A","href":"http://shop.test/dir/a"},)"
            R"({"backendNodeId":8,"text":"B","href":"http://shop.test/dir/b"}])");
  EXPECT_EQ(ask("getLinks", page, {{"limit", 1}})["links"].items().size(), 1U);
}

TEST(InteractiveElements, HaveTheFirstTypeThatFits) {
  const Json elements =
      ask("getInteractiveElements",
          "<input name=q value=v disabled><b role=tab>T</b><div contenteditable></div>"
          "<div listens=click tabindex=0>L</div><div tabindex=2></div><div tabindex=-1></div>"
          "<button hidden></button>")["elements"];
  std::string types;
  for (const Json& element : elements.items()) types += element["type"].string() + ' ';
  EXPECT_EQ(types, "native aria contenteditable listener focusable ");
  EXPECT_EQ(elements.at(0).dump(),
            R"({"backendNodeId":2,"tagName":"input","role":"textbox","name":null,"type":"native",)"
            R"("disabled":true,"tabIndex":0,"inputType":"text","value":"v","elementName":"q"})");
  EXPECT_EQ(elements.at(3)["listeners"].dump(), R"(["click"])");
}

TEST(FindElement, FiltersByRoleTextAndRegex) {
  const Json elements =
      ask("getInteractiveElements", "<button>Été 1</button><a href=/>été (2)</a>")["elements"];
  const auto count = [&](const char* role, const char* name) {
    return filter_elements(elements, role, name)->items().size();
  };
  EXPECT_EQ(count("BUTTON", ""), 1U);
  EXPECT_EQ(count("", "ÉTÉ"), 2U);
  EXPECT_EQ(count("", "(2"), 1U);
  EXPECT_EQ(count("", "/\\d$/"), 1U);
  EXPECT_EQ(count("", "/(?-i)^é/u"), 1U);
  EXPECT_TRUE(filter_elements(elements, "", "/(/").error().message.starts_with("invalid regex /(/: "));
}

TEST(FindElement, GivesUpOnASlowRegex) {
  // No one name reaches PCRE2's own limit, and all together would take a minute.
  const Json elements = Json::Array(20000, Json{{"name", std::string(15, 'a') + '!'}});
  EXPECT_EQ(filter_elements(elements, "", "/^(a+)+$/").error_or(Error()).message,
            "regex /^(a+)+$/ takes too long; write one that backtracks less");
}

TEST(Forms, ListTheirFields) {
  EXPECT_EQ(
      ask("detectForms",
          "<form id=f action=go method=POST><input type=hidden><input type=password name=p value=x required>"
          "<button></button></form><select form=f><option value=1 "
          "selected>One</option></select><form></form>")["forms"]
          .dump(),
      R"([{"backendNodeId":2,"action":"go","method":"post","fields":[)"
      R"({"backendNodeId":4,"tagName":"input","name":"p","inputType":"password","required":true,"disabled":false,"value":"*****"},)"
      R"({"backendNodeId":6,"tagName":"select","required":false,"disabled":false,"value":"1","options":[{"value":"1","text":"One"}]}]}])");
}

TEST(NodeDetails, DescribesANode) {
  EXPECT_EQ(
      ask("getNodeDetails", "<input id=a type=checkbox title=T checked>",
          {{"backendNodeId", 2}})["nodeDetails"]
          .dump(),
      R"({"backendNodeId":2,"tagName":"input","role":"checkbox","name":"T","isInteractive":true,"value":"on",)"
      R"("inputType":"checkbox","id":"a","selector":"#a","checked":true})");
  EXPECT_TRUE(ask("getNodeDetails", "a")["error"].string().starts_with("InvalidParams"));
  EXPECT_TRUE(
      ask("getNodeDetails", "a", {{"backendNodeId", 9}})["error"].string().starts_with("InvalidNodeId"));
}

TEST(NodeDetails, SelectorsAreShortAndUnique) {
  EXPECT_EQ(selector("<p id=1:a this></p>"), "#\\31 \\:a");
  EXPECT_EQ(selector("<p id=a></p><p id=a class='x y' this></p><p class=x></p>"), "p.y");
  EXPECT_EQ(selector("<input type=radio name=r value=1><input type=radio name=r value=2 this>"),
            "input[name=r][value=\"2\"]");
  EXPECT_EQ(selector("<b></b><div id=d><p><b this></b></p></div>"), "#d b");
  EXPECT_EQ(selector("<ul><li><b></b></li><li><b this></b></li></ul>"), "ul li:nth-of-type(2) > b");
  EXPECT_EQ(selector("<main><div this><div></div></div></main>"), "main > div");
  EXPECT_EQ(selector("<template><b></b></template><b this></b>"), "b");
}

TEST(NodeDetails, SelectorsStepIntoShadowRootsAndFrames) {
  EXPECT_EQ(
      selector("<iframe id=pay><frame-document><x-a><shadow-root><p this><p></p></p></shadow-root></x-a>"
               "</frame-document></iframe>"),
      "#pay >>> x-a >>> :host > p");
}

TEST(StructuredData, GathersEachSection) {
  EXPECT_EQ(
      ask("getStructuredData",
          "<html lang=en><title>T</title><meta property=og:image content=1><meta property=og:image content=2>"
          "<meta property=article:tag content=t><link rel='shortcut icon' href=/i><link rel=alternate "
          "href=/fr hreflang=fr>"
          "<script type=application/ld+json> {} </script></html>")["structuredData"]
          .dump(),
      R"({"jsonLd":["{}"],"openGraph":{"image":["1","2"],"article:tag":"t"},"twitterCard":[],)"
      R"("meta":{"language":"en","title":"T"},"links":{"shortcut icon":"http://shop.test/i"},)"
      R"("alternate":[{"href":"http://shop.test/fr","hreflang":"fr"}]})");
}

TEST(StructuredData, ReadsLinkHeaders) {
  Snapshot page;
  page.open_document({.url = "http://a.test/",
                      .link_header = R"(</a,b>; title="x;rel=api"; rel="next service-doc", </c>; rel=next)"},
                     1);
  page.close();
  EXPECT_EQ((*answer("getStructuredData", {}, {&page, 1}))["structuredData"]["linkHeaders"].dump(),
            R"([{"rel":"service-doc","href":"http://a.test/a,b"}])");
}

}  // namespace
}  // namespace skiff::observe::test
