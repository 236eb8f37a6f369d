#include <gtest/gtest.h>

#include "base/json.h"
#include "base/strings.h"
#include "host/net/cookie_jar.h"
#include "shared_data.h"

namespace skiff::net {
namespace {

using Site = CookieAccess::Site;

url::Url at(std::string_view text, const url::Url* base = nullptr) {
  return url::Url::parse(text, base).value();
}

TEST(CookieDates, MatchTheWorkingGroupsExamples) {
  for (const char* file : {"cookies/dates/examples.json", "cookies/dates/bsd-examples.json"}) {
    const std::string text = SHARED_DATA_OR_SKIP(file);
    const Json cases = Json::parse(text.substr(text.find("[\n"))).value();
    for (const Json& example : cases.items()) {
      std::string written;
      if (const auto date = parse_date(example["test"].string())) {
        const auto seconds = static_cast<time_t>(*date);
        written.resize(40);
        written.resize(strftime(written.data(), written.size(), "%a, %d %b %Y %T GMT", gmtime(&seconds)));
      }
      EXPECT_EQ(written, example["expected"].string()) << example["test"].string();
    }
  }
}

// The set predates RFC 6265bis, which keeps a cookie with no name.
bool has_nameless_cookie(const Json& received) {
  return std::ranges::any_of(received.items(), [](const Json& header) {
    const std::string_view pair =
        trim(std::string_view(header.string()).substr(0, header.string().find(';')));
    return pair.size() > 1 ? !pair.contains('=') || pair.starts_with('=') : !pair.empty() && pair != "=";
  });
}

TEST(CookieJar, MatchesTheWorkingGroupsCases) {
  const Json cases = Json::parse(SHARED_DATA_OR_SKIP("cookies/parser.json")).value();
  int checked = 0;
  for (const Json& example : cases.items()) {
    const std::string& name = example["test"].string();
    // In RFC 6265bis an empty Domain counts, and makes the cookie host-only.
    if (name.starts_with("DISABLED") || name == "OPTIONAL_DOMAIN0042" ||
        has_nameless_cookie(example["received"]))
      continue;
    CookieJar jar([] { return parse_date("9 Aug 2017 00:00:00").value(); });
    const url::Url source = at("http://home.example.org:8888/cookie-parser");
    for (const Json& header : example["received"].items()) jar.receive(header.string(), source, {});
    std::vector<std::string> expected;
    for (const Json& sent : example["sent"].items())
      expected.push_back(concat(sent["name"].string(), "=", sent["value"].string()));
    const url::Url target =
        at(example.contains("sent-to") ? example["sent-to"].string() : "/cookie-parser-result", &source);
    EXPECT_EQ(jar.header_for(target, {}), join(expected, "; ")) << name << " " << example["received"].dump();
    ++checked;
  }
  RecordProperty("checked", checked);
  EXPECT_GE(checked, 190);
}

std::string sent_back(std::initializer_list<std::string_view> headers,
                      std::string_view from = "https://a.ferry.co.uk/") {
  CookieJar jar;
  for (const std::string_view header : headers) jar.receive(header, at(from), {});
  return jar.header_for(at("https://a.ferry.co.uk/"), {});
}

TEST(CookieJar, KeepsNamelessCookies) { EXPECT_EQ(sent_back({"first", "=second", "a=1"}), "second; a=1"); }

TEST(CookieJar, RefusesPublicSuffixesAndOtherSites) {
  EXPECT_EQ(sent_back({"a=1; Domain=co.uk", "b=1; Domain=erry.co.uk", "c=1; Domain=.FERRY.co.uk"}), "c=1");
}

TEST(CookieJar, EnforcesPrefixesAndSecure) {
  EXPECT_EQ(sent_back({"__Secure-a=1", "__host-b=1; Secure", "__Host-c=1; Secure; Path=/", "=__Host-d=1",
                       "e=1; SameSite=None"}),
            "__Host-c=1");
  EXPECT_EQ(sent_back({"a=1; Secure"}, "http://a.ferry.co.uk/"), "");
}

TEST(CookieJar, GuardsSecureAndHttpOnlyCookiesFromOverwriting) {
  CookieJar jar;
  const url::Url secure = at("https://ferry.test/");
  jar.receive("a=1; Secure", secure, {});
  jar.receive("b=1; HttpOnly", secure, {});
  jar.receive("a=2", at("http://ferry.test/"), {});
  jar.receive("b=2", secure, {.from_script = true});
  jar.receive("c=2; HttpOnly", secure, {.from_script = true});
  EXPECT_EQ(jar.header_for(secure, {}), "a=1; b=1");
  EXPECT_EQ(jar.header_for(secure, {.from_script = true}), "a=1");
}

TEST(CookieJar, HoldsOnlySoMany) {
  UnixTime now = 0;
  CookieJar jar([&now] { return now; });
  for (int count = 0; count < 200; ++count)
    jar.receive(concat('a', count, "=1"), at("http://ferry.test/"), {});
  jar.receive("long=" + std::string(4093, 'a'), at("http://long.test/"), {});
  EXPECT_EQ(jar.all().size(), 180U);
  for (int site = 0; site < 10010; ++site)
    jar.receive("a=1; Max-Age=9", at(concat("http://a", site, ".test/")), {});
  EXPECT_EQ(jar.all().size(), 180U + 9999);

  // Sites whose cookies have expired give up their places.
  now = 10;
  jar.receive("a=1", at("http://late.test/"), {});
  EXPECT_EQ(jar.all().size(), 181U);
}

TEST(CookieJar, AppliesSameSiteAndCapsLifetimes) {
  UnixTime now = 1e9;
  CookieJar jar([&now] { return now; });
  const url::Url site = at("https://ferry.test/");
  for (const char* header : {"s=1; SameSite=Strict", "l=1; SameSite=Lax", "u=1",
                             "n=1; SameSite=None; Secure; Max-Age=99999999999999999999"})
    jar.receive(header, site, {});
  jar.receive("embedded=1", site, {.site = Site::Cross});
  EXPECT_EQ(jar.header_for(site, {Site::CrossSafeNavigation}), "l=1; u=1; n=1");
  EXPECT_EQ(jar.header_for(site, {Site::CrossUnsafeNavigation}), "u=1; n=1");
  now += 121;
  EXPECT_EQ(jar.header_for(site, {Site::CrossUnsafeNavigation}), "n=1");
  EXPECT_EQ(jar.header_for(site, {Site::Cross}), "n=1");
  now += 400 * 86400;
  EXPECT_EQ(jar.header_for(site, {}), "s=1; l=1; u=1");
}

TEST(CookieJar, BoundsWhatOneSiteStores) {
  CookieJar jar;
  jar.receive("login=1; Secure", at("https://ferry.test/"), {});
  for (int i = 0; i < 500; ++i) jar.receive(concat("c", i, "=1"), at("http://ferry.test/"), {});
  EXPECT_EQ(jar.all().size(), 180U);
  EXPECT_EQ(jar.all().front().name, "login");
}

}  // namespace
}  // namespace skiff::net
