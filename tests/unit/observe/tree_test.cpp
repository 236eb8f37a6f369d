#include <gtest/gtest.h>

#include "base/strings.h"
#include "observe/tree/diff.h"
#include "test_page.h"

namespace skiff::observe::test {
namespace {

std::string tree(std::string_view markup, Json params = Json::object()) {
  params.set("format", "text");
  return ask("getSemanticTree", markup, params)["semanticTree"].string();
}

// The lines below the root, without ids, joined by "|".
std::string outline(std::string_view markup, const Json& params = Json::object()) {
  const std::string text = tree(markup, params);
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, '\n')) {
    if (!line.starts_with(' ')) continue;
    const size_t id = line.find_first_not_of(' ');
    lines.push_back(concat(line.substr(1, id - 1), line.substr(line.find(' ', id) + 1)));
  }
  return join(lines, "|");
}

std::string repeat(std::string_view text, int count) {
  std::string out;
  for (int number = 0; number < count; ++number) out += replace_all(text, "#", concat(number));
  return out;
}

TEST(Tree, NamesFollowAriaOwnsAndPassOverSlotsAndDecoration) {
  EXPECT_TRUE(outline(R"(<button aria-owns="a">Set </button><h1>Fair <b id="a">sail</b></h1>)")
                  .starts_with("[i] button 'Set sail'|heading 'Fair'"));
  EXPECT_EQ(outline(R"(<button><slot aria-label="no">Go</slot><img alt title="no"></img></button>)"),
            "[i] button 'Go'");
}

TEST(Tree, PrintsIdsRolesNamesAndState) {
  EXPECT_EQ(
      tree(
          "<title>Ferry</title><div>Pick a port</div><select aria-label=Port><option value=oban selected>Oban"
          "</option><option>mull</option></select><label><input type=checkbox> Bike</label>"),
      "1 RootWebArea 'Ferry'\n"
      " 5 'Pick a port'\n"
      " 6 [i] combobox 'Port' value='oban' options=['oban'*,'mull']\n"
      " 12 [i] checkbox 'Bike' [unchecked]\n");
  EXPECT_EQ(outline("<textarea>a\nb</textarea><input type=password value=x>"),
            "[i] textbox value='a\\nb'|[i] textbox value='*****'");
  EXPECT_EQ(outline("<fieldset disabled><legend>Who</legend><button>Go</button></fieldset>"),
            "group 'Who'| [i:disabled] button 'Go'");
  EXPECT_EQ(outline("<details><summary>More</summary>x</details><b role=switch aria-checked=mixed>On</b>"),
            "group| [i] button 'More' [collapsed]|[i] switch 'On' [mixed]");
}

TEST(Tree, Prunes) {
  EXPECT_EQ(
      outline("<nav><ul><li><a href=/><b>A</b><img alt=B></a></li></ul></nav><ul title=T><li>c</li></ul>"),
      "[i] link 'A B'|list 'T'| 'c'");
  EXPECT_EQ(outline("<h2>See <a href=/>this</a></h2>"), "heading 'See this'| [i] link 'this'");
  EXPECT_EQ(outline("<p>One <em>long</em> line<br>here</p><div><span>x</span><span>y</span></div>"),
            "paragraph| 'One long line here'|'x'|'y'");
  EXPECT_EQ(
      outline("<p hidden>a</p><svg><text>b</text></svg><div aria-hidden=true>c<button>d</button></div>"),
      "[i] button 'd'");
  EXPECT_EQ(outline("<div><p>deep</p></div>top", {{"maxDepth", 1}}), "'top'");
  EXPECT_EQ(outline("<p>a<button>b</button></p>", {{"interactiveOnly", true}, {"maxDepth", 2}}),
            "'a'|[i] button 'b'");
}

TEST(Tree, FindsScriptedControls) {
  EXPECT_EQ(outline("<div listens=click>Open</div><div listens=click><button>In</button></div><div "
                    "listens=scroll>x</div>"),
            "[i] 'Open'|[i]| [i] button 'In'|'x'");
  EXPECT_EQ(outline("<input id=a type=checkbox checked hidden><label for=a>Meal</label>"),
            "[i] checkbox 'Meal' [checked]");
}

TEST(Tree, GoesThroughFramesAndShadowRoots) {
  EXPECT_EQ(outline("<iframe><frame-document><x-a><shadow-root><button>In</button></shadow-root></x-a></"
                    "frame-document></iframe>"),
            "Iframe value='http://frame.test/'| [i] button 'In'");
}

TEST(Names, FollowTheOrderOfAccname) {
  EXPECT_EQ(outline("<i id=a hidden>Pay <b>now</b></i><button id=b aria-labelledby='a b' title=t>5</button>"),
            "[i] button 'Pay now 5'");
  EXPECT_EQ(outline("<label for=a>L</label><input id=a aria-label=A><input title=T placeholder=P><input "
                    "placeholder=P>"),
            "'L'|[i] textbox 'A'|[i] textbox 'T'|[i] textbox 'P'");
  EXPECT_EQ(
      outline("<button><svg><title>Close</title></svg><i aria-hidden=true>x</i></button><input type=submit>"),
      "[i] button 'Close'|[i] button 'Submit'");
  EXPECT_EQ(outline("<label><input type=checkbox>Every <input value=3> days</label>"),
            "[i] checkbox 'Every 3 days' [unchecked]|[i] textbox value='3'");
  EXPECT_EQ(outline("<button role=none id=a aria-labelledby=b></button><b id=b aria-labelledby=a>B</b>"),
            "[i] button 'B'|'B'");
}

TEST(Names, ResolveIdsWithinEachComponent) {
  EXPECT_EQ(
      outline(repeat("<x-a><shadow-root><label for=f>Field #</label><input id=f></shadow-root></x-a>", 2)),
      "[i] textbox 'Field 0'|[i] textbox 'Field 1'");
}

TEST(TreeBudget, KeepsWhatMattersMost) {
  const std::string page =
      concat("<nav>", repeat("<a href=/>Menu #</a>", 30), "</nav>", repeat("<p>Some text #</p>", 30),
             "<button>Buy</button><h1>Shop</h1><div role=alert>Failed</div>");
  const std::string text = tree(page, {{"maxBytes", 250}});
  EXPECT_LE(text.size(), 250U);
  for (const char* kept :
       {"'Failed'", "'Shop'", "'Buy'", " [+30 more @2]\n", "more; raise maxBytes]\n[showing "})
    EXPECT_TRUE(text.contains(kept)) << kept << '\n' << text;
  EXPECT_TRUE(tree(page, {{"backendNodeId", 2}, {"maxBytes", 1000}}).contains("'Menu 29'"));
}

TEST(TreeBudget, ItemsShareIt) {
  const std::string text = tree(
      "<ul>" + repeat("<li><a href=/>Item #</a>" + repeat("<button>Act</button>", 9) + "</li>", 8) + "</ul>",
      {{"maxBytes", 450}});
  EXPECT_TRUE(text.contains("'Item 7'")) << text;
  EXPECT_TRUE(text.contains("more @3]")) << text;
}

TEST(TreeBudget, OffsetsReachEveryLine) {
  const std::string page = repeat("<p>Text #.<a href=/>Link #.</a></p>", 40);
  std::string all;
  for (Json offset = 0; !offset.is_null();) {
    const Json part =
        ask("getSemanticTree", page, {{"format", "text"}, {"maxBytes", 500}, {"offset", offset}});
    ASSERT_LE(part["semanticTree"].string().size(), 500U);
    ASSERT_NE(part["nextOffset"], offset);
    all += part["semanticTree"].string();
    offset = part["nextOffset"];
  }
  for (int number = 0; number < 40; ++number)
    EXPECT_TRUE(all.contains(concat("Text ", number, '.')) && all.contains(concat("Link ", number, '.')))
        << number;
}

TEST(Tree, SurvivesVeryDeepPages) {
  const std::string page = repeat("<div role=group><h1>#", 5000) + repeat("</h1></div>", 5000);
  EXPECT_LE(tree(page, {{"maxBytes", 5000}}).size(), 5000U);
  EXPECT_TRUE(Json::parse(ask("getSemanticTree", page, {{"prune", false}}).dump()));
}

TEST(TreeJson, HasPathsAndState) {
  const Json root =
      ask("getSemanticTree", "<p></p><p>a<input type=radio checked></p>", {{"prune", false}})["semanticTree"];
  EXPECT_EQ(root["nodeType"].integer(), 9);
  EXPECT_EQ(
      root["children"].at(1)["children"].dump(),
      R"([{"nodeId":"4","backendDOMNodeId":4,"nodeName":"text","xpath":"/p[2]/text()[1]","nodeType":3,"nodeValue":"a","children":[]},)"
      R"({"nodeId":"5","backendDOMNodeId":5,"nodeName":"input","xpath":"/p[2]/input[1]","nodeType":1,"isInteractive":true,)"
      R"("role":"radio","attributes":{"type":"radio","checked":""},"checked":true,"children":[]}])");
}

TEST(TreeDiff, ListsWhatChanged) {
  const std::string before = "1 RootWebArea\n 2 'Same'\n 3 'Gone'\n 4 [i] textbox\n 5 [i] link 'a'\n";
  EXPECT_EQ(diff_trees(before, before, 0), "");
  EXPECT_EQ(diff_trees(before, "1 RootWebArea\n 6 'Same'\n 4 [i] textbox value='x'\n 7 [i] link 'a'\n", 0),
            "- 3 'Gone'\n- 5 [i] link 'a'\n~ 4 [i] textbox value='x'\n+ 7 [i] link 'a'\n");
  const std::string cut = diff_trees(repeat("1# 'old #'\n", 50), "9 alert\n", 70);
  EXPECT_EQ(cut, "+ 9 alert\n- 10 'old 0'\n[+49 more changes; read tree]\n");
}

}  // namespace
}  // namespace skiff::observe::test
