#include "host/store/state.h"

#include <gtest/gtest.h>

#include "base/strings.h"

namespace skiff::store {
namespace {

std::string cookies_in(std::string_view file) {
  const Result<State> state = parse_state(file);
  return state ? cookies_to_json(state->cookies).dump() : state.error().message;
}

std::string as_utf16(std::string_view ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char c : ascii) bytes.append({c, '\0'});
  return bytes;
}

TEST(StateFiles, EveryToolsCookieLoadsAlike) {
  const std::string ours =
      R"([{"name":"id","value":"a b","domain":".ferry.test","path":"/","expires":2000000000,"httpOnly":true,"secure":true}])";
  const std::string curl =
      "# Netscape HTTP Cookie File\n\n#HttpOnly_.ferry.test\tTRUE\t/\tTRUE\t2000000000\tid\ta b\n";
  const std::vector<std::string> files{
      ours,
      curl,
      "\xEF\xBB\xBF" + ours,
      as_utf16(ours),
      as_utf16(curl),
      "\xEF\xBB\xBF" + replace_all(curl, "\n", "\r\n"),
      replace_all(curl, "\t", "  "),
      "#HttpOnly_FERRY.test\ttrue\t/\ttrue\t2000000000.5\tid\ta b",
      concat(R"({"cookies":)", ours, R"(,"origins":[]})"),
      R"([{"domain":"ferry.test","expirationDate":2000000000.25,"hostOnly":false,"httpOnly":true,"name":"id","path":"/",
           "sameSite":"unspecified","secure":true,"session":false,"storeId":null,"value":"a b"}])",
      R"([{"name":"id","value":"a b","domain":".ferry.test","expiry":2000000000,"httpOnly":true,"secure":true,"sameSite":null}])",
      R"([{"Name":"id","Value":"a b","Domain":".ferry.test","Expires":2000000000000,"http_only":1,"Secure":"True"}])",
      R"([{"name":"id","value":"a b","domain":".ferry.test","expires":"Wed, 18 May 2033 03:33:20 GMT","httpOnly":true,"secure":true}])",
      R"([{"name":"id","value":"a b","domain":".ferry.test","expires":"2033-05-18T03:33:20.000Z","httpOnly":true,"secure":true}])",
  };
  for (const std::string& file : files) EXPECT_EQ(cookies_in(file), ours) << file;
}

TEST(StateFiles, SameSiteTakesAnyCase) {
  for (const auto [written, read] :
       {std::pair("STRICT", "Strict"), {"lax", "Lax"}, {"no_restriction", "None"}}) {
    const std::string file =
        concat(R"([{"name":"a","value":"","url":"https://a.test/","sameSite":")", written, "\"}]");
    EXPECT_TRUE(cookies_in(file).ends_with(concat("\"secure\":true,\"sameSite\":\"", read, "\"}]")))
        << cookies_in(file);
  }
}

TEST(StateFiles, SessionCookiesAndEmptyValuesLoad) {
  const std::string expected =
      R"([{"name":"a","value":"","domain":"a.test","path":"/","expires":-1,"httpOnly":false,"secure":false}])";
  for (const char* file : {"a.test\tFALSE\t/\tFALSE\t0\ta\t", "a.test\tFALSE\t/\tFALSE\t\ta"})
    EXPECT_EQ(cookies_in(file), expected);
  EXPECT_EQ(cookies_in(""), "[]");
}

TEST(StateFiles, ErrorsNameTheLine) {
  EXPECT_EQ(cookies_in("# note\r\n\r\na=1; b=2"), "line 3: expected 7 tab-separated fields, found 2");
  EXPECT_EQ(
      cookies_in("{\"cookies\": "
                 "[\n{\"name\":\"a\",\"value\":\"},\\\"\",\"domain\":\"a.test\"},\n\n{\"name\":\"b\"}]}"),
      "line 4, cookie 2: a cookie needs a name and a value, both strings");
  EXPECT_TRUE(cookies_in("[\n{]").contains("line 2")) << cookies_in("[\n{]");
  EXPECT_TRUE(
      cookies_in(R"([{"name":"a","value":"1\r\nX: y","domain":"a.test"}])").contains("control character"));
}

// Files that users hold. This text must load for as long as Skiff exists.
TEST(StateFiles, VersionOneLoads) {
  const std::string file =
      R"({"skiffVersion":1,"cookies":[{"name":"id","value":"7","domain":"a.test","path":"/","expires":-1,"httpOnly":true,)"
      R"("secure":false,"sameSite":"Lax"}],"origins":[{"origin":"https://a.test","localStorage":[{"name":"k","value":"v"}]}]})"
      "\n";
  EXPECT_EQ(serialize_state(parse_state(file).value()), file);
  EXPECT_TRUE(cookies_in(replace_all(file, "Version\":1", "Version\":2")).contains("later Skiff"));
}

}  // namespace
}  // namespace skiff::store
