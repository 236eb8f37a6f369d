// A URL, and on further lines a value for each setter.
#include "url/url.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "target.h"
#include "url/data_url.h"
#include "url/percent_encoding.h"

namespace skiff::fuzz {
namespace {

using url::Url;

std::string fields_of(const Url& url) {
  return join(std::array{url.protocol(), url.username(), url.password(), url.hostname(), url.port(),
                         url.pathname(), url.search(), url.hash()},
              "\n");
}

// The host and the engine pass URLs as text, so both must read the same parts from it.
Result<void> check_round_trip(const Url& url) {
  TRY(require(
      is_ascii(url.href()) && url.href().find_first_of(std::string_view("\r\n\0", 3)) == std::string::npos,
      "a URL is one line of ASCII"));
  const std::optional<Url> again = Url::parse(url.href());
  TRY(require_equal(url.href(), again ? again->href() : "invalid", "a URL reads back as itself"));
  TRY(require_equal(url.origin().serialize(), again->origin().serialize(), "a URL keeps its origin"));
  return require_equal(fields_of(url), fields_of(*again), "a URL keeps its fields");
}

Result<void> check_setters(const Url& url, std::string_view value) {
  for (const auto set : {&Url::set_username, &Url::set_password, &Url::set_host, &Url::set_hostname,
                         &Url::set_port, &Url::set_pathname, &Url::set_hash}) {
    Url changed = url;
    (changed.*set)(value);
    TRY(check_round_trip(changed));
  }
  Url changed = url;
  changed.set_search(value, *url::Encoding::for_label("shift_jis"));
  TRY(check_round_trip(changed));
  // The standard lets a change of scheme to file: keep a host and a drive letter that parsing would rewrite.
  changed.set_protocol(value);
  return changed.scheme() == "file" ? Result<void>() : check_round_trip(changed);
}

Result<void> check_encodings(std::string_view bytes, const std::string& text) {
  TRY(require_equal(text, url::percent_decode(url::percent_encode(text, url::EncodeSet::Component)),
                    "percent-encoding can be undone"));
  const url::FormPairs pairs = url::parse_form_urlencoded(bytes);
  TRY(require(pairs == url::parse_form_urlencoded(url::serialize_form_urlencoded(pairs)),
              "a form reads back as itself"));
  const auto type = url::MimeType::extract(text);
  if (!type) return {};
  const auto again = url::MimeType::parse(type->serialize());
  return require(again && again->essence() == type->essence(), "a MIME type reads back as itself");
}

Result<void> check(std::string_view input) {
  static const std::array bases{*Url::parse("https://user@ferry.test:8443/a/b?c#d"),
                                *Url::parse("file:///C:/a/b"), *Url::parse("app://host/a/b")};
  // A header may hold any bytes.
  if (const auto raw = Url::parse(input)) TRY(check_round_trip(*raw));
  const std::string text = decode_utf8(input);
  TRY(check_encodings(input, text));
  const std::string_view first = std::string_view(text).substr(0, text.find('\n'));
  for (const Url& base : bases)
    if (const auto resolved = Url::parse(first, &base)) TRY(check_round_trip(*resolved));
  const auto url = Url::parse(first);
  if (!url) return {};
  if (url->scheme() == "data") url::DataUrl::parse(*url);
  return first.size() < text.size() ? check_setters(*url, std::string_view(text).substr(first.size() + 1))
                                    : Result<void>();
}

}  // namespace

Target url_target() {
  return {check,
          {"https://ann:pw@www.ferry.test:8080/a/../b c?d=e&f=%zz#g\nother.test:443", "http://0x7f.1/\n[::1]",
           "ws://[1:0:0:2::1.2.3.4]:80/\n81", "file://host/C|/../a\n/d:/", "http://bücher.example/é?é#é\nwss",
           "data:text/html;charset=\"utf-8\";base64,PHA+\n?a", "blob:https://ferry.test/1\nx",
           "../a/./%2e%2E/b", "app:/.//a\n//b", "mailto:a b ?c#d\n", "text/plain; a=\"b\\\"\", */*"},
          "http: https: file: ws: ftp: blob: data: about: // / \\ .. . %2e %2F %00 %25 @ : ? # [ ] :: 0x 255 "
          "4294967295 65536 xn-- ß 。 \u200d א localhost C| c: ;base64 , & = + ^ |"};
}

}  // namespace skiff::fuzz
