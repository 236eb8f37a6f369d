#include <gtest/gtest.h>

#include "base/atom.h"
#include "base/strings.h"
#include "base/unicode.h"

namespace skiff {

TEST(Strings, FormatsNumbersAsJavaScriptDoes) {
  EXPECT_EQ(format_number(1200), "1200");
  EXPECT_EQ(format_number(-0.0015), "-0.0015");
  EXPECT_EQ(format_number(12.5), "12.5");
  EXPECT_EQ(format_number(1e21), "1e+21");
  EXPECT_EQ(format_number(1.5e-7), "1.5e-7");
}

TEST(Strings, SplitsAndJoins) {
  EXPECT_EQ(strip_and_collapse_whitespace(" a \n\tb "), "a b");
  EXPECT_EQ(join(split("a,,b", ','), "|"), "a||b");
  EXPECT_TRUE(has_token("one two", "two"));
  EXPECT_FALSE(has_token("one two", "tw"));
  EXPECT_EQ(concat("n", '=', 3, " ", 0.5), "n=3 0.5");
}

TEST(Strings, Base64IsForgiving) {
  EXPECT_EQ(base64_decode("YW J j\nZA"), "abcd");
  EXPECT_EQ(base64_decode("a"), std::nullopt);
  EXPECT_EQ(base64_encode("abcd"), "YWJjZA==");
}

TEST(Unicode, LoneSurrogatesSurviveAndRejoin) {
  const std::string boat = "a\U0001F6A4b";
  std::string head = utf16_substring(boat, 0, 2);
  EXPECT_EQ(to_utf16(head), (std::u16string{u'a', 0xD83D}));
  EXPECT_EQ(to_scalar_values(head), "a\uFFFD");
  append_text(head, utf16_substring(boat, 2));
  EXPECT_EQ(head, boat);
  EXPECT_EQ(utf16_length(boat), 4U);
}

TEST(Unicode, MalformedBytesBecomeReplacementCharacters) {
  EXPECT_EQ(decode_utf8("a\xE2\x82z\xED\xA0\x80"), "a\uFFFDz\uFFFD\uFFFD\uFFFD");
  EXPECT_EQ(truncate_utf8("a\u20AC", 3), "a");
}

TEST(Atom, EqualTextIsOneAtom) {
  EXPECT_EQ(Atom(std::string("ferry")), "ferry"_atom);
  EXPECT_TRUE(Atom::find("never interned").empty());
  EXPECT_EQ(Atom(""), Atom());
}

}  // namespace skiff
