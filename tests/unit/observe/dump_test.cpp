#include <gtest/gtest.h>

#include "base/strings.h"
#include "test_page.h"

namespace skiff::observe::test {
namespace {

struct Case {
  std::string_view markup;
  std::string_view expected;
};

std::string markdown(std::string_view markup, const Json& params = Json::object()) {
  return ask("getMarkdown", markup, params)["markdown"].string();
}

std::string html(std::string_view markup, Json params = Json::object()) {
  params.set("format", "html");
  return ask("dump", markup, params)["content"].string();
}

Json strip(const char* mode) { return {{"strip", Json::Array{mode}}}; }

void expect_markdown(std::initializer_list<Case> cases) {
  for (const Case& each : cases) EXPECT_EQ(markdown(each.markup), concat(each.expected, '\n')) << each.markup;
}

TEST(Markdown, Blocks) {
  expect_markdown({
      {"<h2> A <br>title </h2><p>one\n  two</p><hr><div>three<br>four</div>",
       "## A title\n\none two\n\n---\n\nthree\nfour"},
      {"<ul><li>a<ul><li>b</li><li></li></ul></li><li><p>c</p><p>d</p></li></ul>e",
       "- a\n  - b\n- c\n  d\n\ne"},
      {"<ol start=3><li>a</li><li value=9>b</li><li>c</li></ol>", "3. a\n9. b\n10. c"},
      {"<ol reversed><li>a</li><li>b</li></ol>", "2. a\n1. b"},
      {"<blockquote><p>a</p><blockquote>b</blockquote></blockquote>c", "> a\n>\n> > b\n\nc"},
      {"<pre><code class=language-c>a  *b*\n\n```\n</code></pre>", "````c\na  *b*\n\n```\n````"},
      {"<ul><li><input type=checkbox checked><div>milk</div></li><li><input type=checkbox>tea</li></ul>",
       "- [x] milk\n- [ ] tea"},
  });
}

TEST(Markdown, Spans) {
  expect_markdown({
      {"a<b> b </b>c<i></i> <s>d</s> <b>e</b><b><b>f</b></b>", "a **b** c ~~d~~ **ef**"},
      {"<b><p>a</p><p>b</p></b>", "**a**\n\n**b**"},
      {"<code>a*b*</code> <code>`c</code>", "`a*b*` `` `c ``"},
      {"<a href='../x y'><img src=i.png alt='An [i'></a>",
       "[![An \\[i](http://shop.test/dir/i.png)](http://shop.test/x%20y)"},
      {"<a href=/a><div>x</div><div>y</div></a>", "[x y](http://shop.test/a)"},
      {"<a href=/a><h3>x</h3><p>y</p></a>", "### [x](http://shop.test/a)\n\ny"},
      {"<a href=/a aria-label=Home></a><a href=/b></a> <a href=javascript:go()>go</a>",
       "[Home](http://shop.test/a) go"},
      {"<input type=password value=secret><button>a</button><button>b</button>", "***** a b"},
  });
}

TEST(Markdown, EscapesOnlyWhatWouldBeMarkup) {
  for (const char* plain : {"2 * 3 * 4", "snake_case_name", "a*", "[1] (see)", "#tag", "-5", "3.14",
                            "a < b > c", "AT&T", "C:\\dir", "it`s", "a | b", "~5 to ~6", "Hi!"})
    EXPECT_EQ(markdown(replace_all(plain, "<", "&lt;")), concat(plain, '\n'));
  expect_markdown({
      {"*a* _b_", R"(\*a\* \_b\_)"},
      {"<span>*a</span><span>*</span>", R"(\*a\*)"},
      {"# a<br>- b<br>1. c<br>> d<br>---", "\\# a\n\\- b\n1\\. c\n\\> d\n\\---"},
      {"[a](b) `c` &lt;i> &amp; \\*", R"(\[a\](b) \`c\` \<i> \&amp; \\*)"},
      {"Hi!<a href=/>x]</a>", R"(Hi\![x\]](http://shop.test/))"},
      {"<h1>C #</h1>", "# C \\#"},
  });
}

TEST(Markdown, Tables) {
  expect_markdown({
      {"<table><caption>T</caption><tr><th>a</th><th>b|c</th></tr><tr><td><p>1</p><p>2</p></td><td></td></"
       "tr></table>",
       "T\n\n| a | b\\|c |\n|---|---|\n| 1 2 | |"},
      {"<table><tr><td rowspan=2>a</td><td colspan=2>b</td></tr><tr><td>c</td><td>d</td></tr></table>",
       "| a | b | |\n|---|---|---|\n| | c | d |"},
      {"<table><tr><td><h1>Layout</h1></td><td>side</td></tr></table>", "# Layout\n\nside"},
  });
}

TEST(Markdown, ShowsOnlyWhatIsVisible) {
  expect_markdown({
      {"<head><title>t</title></head><script>s</script><p hidden>h</p><p style='display: none'>n</p>v", "v"},
      {"<div style=visibility:hidden>a<span style=visibility:visible>b</span></div>", "b"},
      {"<details><summary>a</summary>b</details><video>c</video>", "a"},
      {"<select><option>a</option><option selected>b</option></select>", "b"},
  });
}

TEST(Markdown, ReadsThroughACloakOverTheWholePage) {
  expect_markdown({
      {"<body style=visibility:hidden><p>a</p><p hidden>b</p></body>", "a"},
      {"<body style=visibility:hidden>a<p style=visibility:visible>b</p></body>", "b"},
  });
  EXPECT_EQ(markdown("<body><p style=visibility:hidden>a</p></body>"), "");
}

TEST(Markdown, FramesAndTargets) {
  const char* page = "<p>out</p><iframe><frame-document><a href=x>in</a></frame-document></iframe>";
  EXPECT_EQ(markdown(page), "out\n");
  EXPECT_EQ(markdown(page, {{"withFrames", true}}), "out\n\n[in](http://frame.test/x)\n");
  EXPECT_EQ(markdown(page, {{"nodeId", 6}}), "[in](http://frame.test/x)\n");
}

TEST(Dump, SurvivesVeryDeepPages) {
  std::string page;
  for (int depth = 0; depth < 50000; ++depth) page += "<blockquote><b>x";
  for (int depth = 0; depth < 50000; ++depth) page += "</b></blockquote>";
  EXPECT_LT(markdown(page).size(), page.size() * 4);
  EXPECT_EQ(html(page), page);
}

TEST(Dump, CutsBetweenCodePointsAndReadsOn) {
  const Json first = ask("getMarkdown", "aéb", {{"maxBytes", 2}});
  EXPECT_EQ(first["markdown"].string(), "a\n\n[truncated]\n");
  EXPECT_EQ(markdown("aéb", {{"offset", first["nextOffset"]}}), "éb\n");
  EXPECT_EQ(markdown("aéb", {{"offset", 99}}), "");
}

TEST(Dump, NamesBadParameters) {
  EXPECT_TRUE(ask("dump", "a", {{"format", "rtf"}})["error"].string().contains("'rtf'"));
  EXPECT_TRUE(ask("getMarkdown", "a", strip("ads"))["error"].string().contains("'ads'"));
  EXPECT_TRUE(
      ask("getMarkdown", "a", {{"maxBytes", -1}})["error"].string().starts_with("InvalidParams: maxBytes"));
  EXPECT_TRUE(ask("getMarkdown", "a", {{"nodeId", 99}})["error"].string().starts_with("InvalidNodeId"));
}

TEST(Html, SerialisesTheLightTree) {
  EXPECT_EQ(html("<!doctype html><!--c--><p "
                 "title='\"&'>&lt;\u00A0<br><shadow-root>s</shadow-root></p><script>a&b</script>"),
            R"(<!DOCTYPE html><!--c--><p title="&quot;&amp;">&lt;&nbsp;<br></p><script>a&b</script>)");
  EXPECT_EQ(html("<head></head>", {{"withBase", true}}),
            R"(<head><base href="http://shop.test/dir/page"></head>)");
  EXPECT_EQ(html("<input type=password value=abc>"), R"(<input type="password" value="*****">)");
  const char* framed = "<iframe><frame-document><p>in</p></frame-document></iframe>";
  EXPECT_EQ(html(framed), "<iframe></iframe>");
  EXPECT_EQ(html(framed, {{"withFrames", true}}), "<iframe><p>in</p></iframe>");
}

TEST(Strip, DropsByTag) {
  const char* page = "<script></script><link as=script><style></style><img>";
  EXPECT_EQ(html(page, strip("js")), "<style></style><img>");
  EXPECT_EQ(html(page, strip("css")), R"(<script></script><link as="script"><img>)");
  EXPECT_EQ(html(page, {{"strip", {{"ui", true}, {"js", true}, {"shell", false}}}}), "");
}

TEST(Strip, InvisibleKeepsMetadata) {
  EXPECT_EQ(html("<head><title>t</title></head><p style=display:none>a</p>b", strip("invisible")),
            "<head><title>t</title></head>b");
}

TEST(Strip, ShellGoesUnlessItIsMostOfThePage) {
  EXPECT_EQ(markdown("<header>h</header><nav>n</nav><article><header>Title</header>Story</article>",
                     strip("shell")),
            "Title\n\nStory\n");
  EXPECT_EQ(markdown("<nav>All of the text</nav>a", strip("shell")), "All of the text\n\na\n");
}

}  // namespace
}  // namespace skiff::observe::test
