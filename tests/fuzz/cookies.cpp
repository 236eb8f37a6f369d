// Lines of Set-Cookie values, or a cookie file.
#include "base/strings.h"
#include "host/net/cookie_jar.h"
#include "host/store/state.h"
#include "target.h"

namespace skiff::fuzz {
namespace {

constexpr net::UnixTime now = 1'800'000'000;

Result<void> check_cookie(const net::Cookie& cookie, const url::Url& source) {
  TRY(require(net::is_well_formed(cookie), "a cookie fits in a header"));
  TRY(require(concat('.', source.hostname()).ends_with('.' + cookie.domain) && cookie.domain != "co.uk",
              "a cookie is for its own site"));
  TRY(require(!cookie.secure || source.scheme() == "https", "a Secure cookie comes over TLS"));
  return require(cookie.expires.value_or(now) <= now + 400 * 86400, "a cookie lasts at most 400 days");
}

// What a profile saves, it must open again.
Result<void> check_saving(const std::vector<net::Cookie>& cookies) {
  const std::string saved = store::cookies_to_json(cookies).dump();
  const auto loaded = Json::parse(saved).and_then(store::cookies_from_json);
  if (!loaded) return fail(concat("saved cookies load: ", loaded.error().message, "\n  ", saved));
  return require(loaded->size() == cookies.size(), "no saved cookie is lost");
}

Result<void> check_jar(std::string_view lines, const url::Url& source) {
  static const url::Url other_site = *url::Url::parse("https://other.co.uk/a/b");
  net::CookieJar jar([] { return now; });
  jar.receive("session=secret; HttpOnly; Path=/", source, {});
  for (const std::string_view line : split(lines, '\n')) {
    if (const auto cookie = net::parse_set_cookie(line, source, now)) TRY(check_cookie(*cookie, source));
    jar.receive(line, source, {.from_script = true});
  }
  for (const net::Cookie* cookie : jar.cookies_for(source, {.from_script = true}))
    TRY(require(!cookie->http_only, "script reads no HttpOnly cookie"));
  const std::string header = jar.header_for(source, {});
  TRY(require(header.contains("session=secret") || jar.all().size() >= 100,
              "script changes no HttpOnly cookie"));
  TRY(require(header.find_first_of(std::string_view("\r\n\0", 3)) == std::string::npos,
              "a header is one line"));
  TRY(require_equal(jar.header_for(other_site, {}), "", "another site gets no cookie"));
  return check_saving(jar.all());
}

Result<void> check(std::string_view input) {
  static const std::array sources{*url::Url::parse("https://www.ferry.co.uk/a/b"),
                                  *url::Url::parse("http://192.0.2.1/")};
  net::parse_date(input);
  for (const url::Url& source : sources) TRY(check_jar(input, source));
  const auto from_file = Json::parse(input).and_then(store::cookies_from_json);
  return from_file ? check_saving(*from_file) : Result<void>();
}

}  // namespace

Target cookies_target() {
  return {
      check,
      {"a=b; Path=/a; Domain=.ferry.co.uk; Max-Age=60; SameSite=Lax\nc=d; Secure; SameSite=None",
       "__Host-a=b; Secure; Path=/\n__Secure-a=b\n=__Host-c", "session=mine; Path=/\nsession=; Max-Age=-1",
       "a=\"b c\"; Expires=Wed, 09 Jun 2027 10:18:14 GMT; HttpOnly", "Sunday, 06-Nov-94 08:49:37 GMT",
       "a=" + std::string(1400, '\xff'),
       R"([{"name":"a","value":1,"domain":".ferry.test","path":"/","expires":1.9e12,"sameSite":"lax"}])",
       R"([{"Name":"a","value":"b","url":"https://[::1]/a/b","expiry":"2027-01-02T03:04:05Z","secure":"1"}])"},
      "; = Domain= Path= Max-Age= Expires= SameSite= Strict None Secure HttpOnly __Host- __Secure- co.uk .uk "
      "ferry.co.uk www. 0.2.1 99999999999999999999 Feb 31 23:59:60 1601 \"hostOnly\": \"session\": true "
      "null"};
}

}  // namespace skiff::fuzz
