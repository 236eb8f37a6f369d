#include "url/url.h"

#include "base/json.h"
#include "base/strings.h"
#include "shared_data.h"
#include "url/host.h"
#include "url/percent_encoding.h"

namespace skiff::url {
namespace {

Url parsed(std::string_view input, const Url* base = nullptr, Encoding encoding = {}) {
  return Url::parse(input, base, encoding).value_or(Url());
}

void expect_attributes(const Url& url, const Json& expected) {
  const std::string origin = url.origin().serialize();
  const std::map<std::string, std::string_view> actual{
      {"href", url.href()},         {"origin", origin},           {"protocol", url.protocol()},
      {"username", url.username()}, {"password", url.password()}, {"host", url.host()},
      {"hostname", url.hostname()}, {"port", url.port()},         {"pathname", url.pathname()},
      {"search", url.search()},     {"hash", url.hash()}};
  for (const auto& [name, value] : actual) {
    if (!expected.contains(name)) continue;
    EXPECT_EQ(value, expected[name].string()) << name;
  }
}

void set_attribute(Url& url, std::string_view name, std::string_view value) {
  if (name == "href") url = Url::parse(value).value_or(url);
  if (name == "protocol") url.set_protocol(value);
  if (name == "username") url.set_username(value);
  if (name == "password") url.set_password(value);
  if (name == "host") url.set_host(value);
  if (name == "hostname") url.set_hostname(value);
  if (name == "port") url.set_port(value);
  if (name == "pathname") url.set_pathname(value);
  if (name == "search") url.set_search(value);
  if (name == "hash") url.set_hash(value);
}

TEST(Url, ResolvesAgainstABase) {
  const Url base = parsed("HTTP://user:pw@Bücher.example:80/a/b?q#f");
  EXPECT_EQ(base.href(), "http://user:pw@xn--bcher-kva.example/a/b?q#f");
  EXPECT_EQ(parsed("../c d?é", &base).href(), "http://user:pw@xn--bcher-kva.example/c%20d?%C3%A9");
  EXPECT_EQ(parsed("?é", &base, Encoding::windows_1252()).search(), "?%E9");
  EXPECT_FALSE(Url::parse("relative"));
  EXPECT_FALSE(Url::parse("http://a:99999"));
}

TEST(Url, DefaultsToAboutBlank) {
  EXPECT_TRUE(Url().is_about_blank());
  EXPECT_TRUE(Url().has_opaque_path());
  EXPECT_FALSE(Url().query());
}

TEST(Origin, OpaqueOriginsMatchOnlyTheirCopies) {
  const Origin opaque = parsed("data:,").origin();
  EXPECT_TRUE(opaque.is_same_origin(Origin(opaque)));
  EXPECT_FALSE(opaque.is_same_origin(parsed("data:,").origin()));
  EXPECT_TRUE(parsed("blob:https://a.test/1").origin().is_same_origin(parsed("https://a.test:443").origin()));
}

TEST(FormEncoding, RoundTrips) {
  const FormPairs pairs{{"a b", "1&2"}, {"é", ""}};
  EXPECT_EQ(serialize_form_urlencoded(pairs), "a+b=1%262&%C3%A9=");
  EXPECT_EQ(parse_form_urlencoded("a+b=1%262&&%C3%A9"), pairs);
}

TEST(UrlConformance, Parsing) {
  for (const char* file : {"url/urltestdata.json", "url/urltestdata-javascript-only.json"}) {
    const Json cases = Json::parse(SHARED_DATA_OR_SKIP(file)).value();
    for (const Json& test : cases.items()) {
      if (!test.is_object()) continue;
      SCOPED_TRACE(test.dump());
      const std::optional<Url> base = Url::parse(test["base"].string());
      const std::optional<Url> url = Url::parse(test["input"].string(), base ? &*base : nullptr);
      EXPECT_EQ(!url, test["failure"].boolean());
      if (url) expect_attributes(*url, test);
    }
  }
}

TEST(UrlConformance, Setters) {
  const Json cases = Json::parse(SHARED_DATA_OR_SKIP("url/setters_tests.json")).value();
  for (const auto& [attribute, tests] : cases.members()) {
    for (const Json& test : tests.items()) {
      if (!test.is_object()) continue;
      SCOPED_TRACE(concat(attribute, test.dump()));
      Url url = parsed(test["href"].string());
      set_attribute(url, attribute, test["new_value"].string());
      expect_attributes(url, test["expected"]);
    }
  }
}

TEST(UrlConformance, InternationalDomains) {
  for (const char* file : {"url/toascii.json", "url/IdnaTestV2.json"}) {
    const Json cases = Json::parse(SHARED_DATA_OR_SKIP(file)).value();
    for (const Json& test : cases.items()) {
      if (!test.is_object()) continue;
      EXPECT_EQ(parse_host(test["input"].string()).value_or(""), test["output"].string()) << test.dump();
    }
  }
}

TEST(UrlConformance, QueryEncodings) {
  const Json cases = Json::parse(SHARED_DATA_OR_SKIP("url/percent-encoding.json")).value();
  for (const Json& test : cases.items()) {
    for (const auto& [label, output] : test["output"].members()) {
      const Encoding encoding = Encoding::for_label(label).value_or(Encoding());
      EXPECT_EQ(percent_encode(test["input"].string(), EncodeSet::SpecialQuery, encoding), output.string())
          << label;
    }
  }
}

}  // namespace
}  // namespace skiff::url
