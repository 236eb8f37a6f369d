#include "engine/web/css/selectors/selector_parser.h"

#include <gtest/gtest.h>

#include "base/strings.h"

namespace skiff::web::css {
namespace {

std::string reserialize(std::string_view text, const SelectorOptions& options = {}) {
  const auto list = parse_selector_list(text, options);
  return list ? serialize(*list) : "invalid";
}

std::string specificity(std::string_view text, const SelectorOptions& options = {}) {
  const Specificity value = parse_selector_list(text, options)->selectors[0].specificity;
  return concat(value.ids, ',', value.classes, ',', value.types);
}

TEST(SelectorParser, RoundTrips) {
  for (const char* text :
       {"*", "a b > c + d ~ e, #f.g", "[a]", "[a^=\"b\" i]", "[*|a]", "|a", ".\\31 0\\:a", ":not(a, .b):is()",
        ":has(> a, b)", ":nth-child(-n+3 of .a)", ":lang(en, fr)", "a::before::marker", "::slotted(a)::after",
        "a::part(b c):hover", ":host(.a) b", "::-webkit-scrollbar-thumb:hover", "& > a"})
    EXPECT_EQ(reserialize(text), text);
}

TEST(SelectorParser, SerialisesInOneForm) {
  EXPECT_EQ(reserialize(" *.a>*|b ,[c = d] "), ".a > b, [c=\"d\"]");
  EXPECT_EQ(reserialize("a:BEFORE, :nth-child( odd )"), "a::before, :nth-child(2n+1)");
  EXPECT_EQ(reserialize(":is(a, :unknown, ::before)"), ":is(a)");
  EXPECT_EQ(reserialize("[a='b"), "[a=\"b\"]");
}

TEST(SelectorParser, RefusesWhatIsInvalid) {
  for (const char* text : {"",
                           "a,",
                           "> a",
                           "a >",
                           "a > > b",
                           "#1",
                           ".",
                           "a|b",
                           "[a=1]",
                           "[a b]",
                           "[*]",
                           ":visible",
                           ":not()",
                           ":has(:has(a))",
                           ":has(:unknown)",
                           ":nth-of-type(1 of a)",
                           "::before a",
                           "::before.a",
                           ":not(::after)",
                           ":host(a b)",
                           "::part()",
                           "a/**/b",
                           ".a*",
                           ":hover()",
                           "a)"})
    EXPECT_EQ(reserialize(text), "invalid") << text;
}

TEST(SelectorParser, CapsDepth) {
  std::string nested;
  std::string chain;
  for (int count = 0; count < 100000; ++count) {
    nested += ":not(";
    chain += "a ";
  }
  EXPECT_EQ(reserialize(nested + "a"), "invalid");
  EXPECT_EQ(reserialize(chain), "invalid");
}

TEST(SelectorParser, CountsSpecificity) {
  EXPECT_EQ(specificity("* a#b.c[d]:hover::before"), "1,3,2");
  EXPECT_EQ(specificity(":is(a, #b):where(#c):not(.d):has(> e)"), "1,1,1");
  EXPECT_EQ(specificity(":nth-child(2 of .a, b)"), "0,2,0");
  EXPECT_EQ(specificity(":host(a)::slotted(.b)"), "0,2,2");
}

TEST(SelectorParser, NestedRulesAreRelativeToTheirParent) {
  const SelectorOptions nested{.parent = parse_selector_list("#a, b")};
  EXPECT_EQ(reserialize("c, > d, e &, :is(&) f", nested), "& c, & > d, e &, :is(&) f");
  EXPECT_EQ(specificity("c", nested), "1,0,1");
}

TEST(SelectorParser, ResolvesNamespaces) {
  const NamespaceMap namespaces{{Atom(), Atom("urn:default")}, {Atom("s"), Atom("urn:s")}};
  EXPECT_EQ(reserialize("s|a, *|b, c, .d", {.namespaces = &namespaces}), "s|a, *|b, c, .d");
  const auto list = parse_selector_list(".d", {.namespaces = &namespaces});
  EXPECT_EQ(list->selectors[0].compounds[0].parts[0].ns, Atom("urn:default"));
}

}  // namespace
}  // namespace skiff::web::css
