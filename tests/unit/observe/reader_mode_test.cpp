#include <gtest/gtest.h>

#include "base/strings.h"
#include "test_page.h"

namespace skiff::observe::test {
namespace {

const Json clutter{{"strip", Json::Array{"clutter"}}};
constexpr std::string_view filler =
    " runs on for long enough to count as prose, with a clause or two, and then it ends.";

// `{Word}` is a paragraph of prose. The result has the lines' first words.
std::string read(std::string_view markup) {
  const std::string page =
      replace_all(replace_all(markup, "{", "<p>"), "}", concat(filler, filler, filler, "</p>"));
  const std::string markdown = ask("getMarkdown", page, clutter)["markdown"].string();
  return strip_and_collapse_whitespace(replace_all(markdown, filler, ""));
}

TEST(ReaderMode, KeepsTheArticleAndItsTitle) {
  EXPECT_EQ(read("<h1><a href=/>Site</a></h1><div><a "
                 "href=/a>News</a></div><div><h1>Title</h1>Today<div>{One}<h2>Part</h2>"
                 "{Two}<ul><li><a href=/b>Read next</a></li></ul><div class=postShareBar>Tell a "
                 "friend</div></div></div>"
                 "<div id=footer>{Legal}</div>"),
            "# Title One ## Part Two");
}

TEST(ReaderMode, CommentsDoNotWinByLength) {
  EXPECT_EQ(read("<div>{Post}</div><div id=comments><div>{A}{B}{C}{D}{E}{F}{G}{H}</div></div>"), "Post");
}

TEST(ReaderMode, KeepsAnArticleThatComesInParts) {
  EXPECT_EQ(read("<div class=text>{A}</div><div class=ad>Buy</div><div class=text>{B}{C}{D}{E}{F}</div>"),
            "A B C D E F");
}

TEST(ReaderMode, OverrulesMisleadingNames) {
  EXPECT_EQ(read("<div class=sidebar-layout><h1>T</h1>{A}{B}{C}</div><div class=sidebar>{Side}</div>"),
            "# T A B C");
  EXPECT_EQ(read("{<span class=popup>Term</span>}<pre><span class=comment>note</span></pre>"),
            "Term ``` note ```");
}

TEST(ReaderMode, KeepsLinksThatAreData) {
  EXPECT_EQ(read("{A}<table><tr><th>Maker</th><td><div><a href=/>Us</a></div></td></tr></table>"),
            "A | Maker | [Us](http://shop.test/) | |---|---|");
}

TEST(ReaderMode, ReadsThroughACloak) {
  EXPECT_EQ(read("<html style=visibility:hidden><div>{A}</div><div class=share>Share</div></html>"), "A");
}

TEST(ReaderMode, FallsBackToTheShell) {
  EXPECT_EQ(read("<nav>Menu</nav><div>Opening hours</div><div class=share>Closed</div>"),
            "Opening hours Closed");
}

TEST(ReaderMode, AppliesToHtmlToo) {
  Json params = clutter;
  params.set("format", "html");
  const std::string article = concat("<p>", filler, filler, filler, "</p>");
  EXPECT_EQ(ask("dump", concat("<head><title>T</title></head><nav>n</nav><main>", article, "</main>"),
                params)["content"]
                .string(),
            concat("<head><title>T</title></head><main>", article, "</main>"));
}

}  // namespace
}  // namespace skiff::observe::test
