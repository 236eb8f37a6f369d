#include <ctime>

#include "base/strings.h"
#include "host/net/message.h"
#include "host/store/state.h"

namespace skiff::store {
namespace {

// The first of these fields that has a value. Tools differ in letter case and underscores.
const Json& field(const Json& object, std::initializer_list<std::string_view> names) {
  static const Json absent;
  for (const std::string_view name : names)
    for (const auto& [key, value] : object.members())
      if (!value.is_null() && equals_ignoring_case(replace_all(key, "_", ""), name)) return value;
  return absent;
}

Result<bool> read_flag(const Json& json, std::string_view name, bool fallback) {
  const Json& value = field(json, {name});
  if (value.is_null()) return fallback;
  const std::string text = value.is_string() ? to_ascii_lower(trim(value.string())) : value.dump();
  if (!is_one_of(text, {"true", "false", "1", "0"}))
    return fail(concat("'", name, "' must be true or false"));
  return text == "true" || text == "1";
}

Result<net::SameSite> read_same_site(const Json& value) {
  const std::string text = to_ascii_lower(trim(value.string()));
  if (text == "strict") return net::SameSite::Strict;
  if (text == "lax") return net::SameSite::Lax;
  if (is_one_of(text, {"none", "no_restriction"})) return net::SameSite::None;
  if (value.is_null() || (value.is_string() && is_one_of(text, {"", "unspecified", "default", "unset"})))
    return net::SameSite::Unspecified;
  return fail(concat("sameSite is ", value.dump(), ", not Strict, Lax or None"));
}

// ISO 8601 in UTC, as JSON.stringify() writes a Date.
std::optional<net::UnixTime> parse_iso_date(const std::string& text) {
  tm fields{};
  const char* rest = strptime(text.c_str(), "%Y-%m-%dT%H:%M:%S", &fields);
  if (!rest || !(text.ends_with('Z') || text.ends_with("+00:00"))) return std::nullopt;
  return static_cast<net::UnixTime>(timegm(&fields));
}

Result<std::optional<net::UnixTime>> read_expiry(const Json& value) {
  if (value.is_null()) return std::nullopt;
  const Json number = value.is_string() ? Json::parse(value.string()).value_or(Json()) : value;
  if (!number.is_number()) {
    if (const auto date = parse_iso_date(value.string())) return date;
    if (const auto date = net::parse_date(value.string())) return date;
    if (value.is_string() && is_one_of(to_ascii_lower(value.string()), {"", "session"})) return std::nullopt;
    return fail(concat("the expiry ", value.dump(), " is not seconds since 1970"));
  }
  if (number.number() <= 0) return std::nullopt;
  // Beyond the year 9999, the number is milliseconds.
  constexpr double last_second = 253402300799;
  return number.number() > last_second ? std::min(number.number() / 1000, last_second) : number.number();
}

Result<void> read_scope(const Json& json, net::Cookie& cookie) {
  std::string_view domain = trim(field(json, {"domain", "host"}).string());
  const bool covers_subdomains = domain.starts_with('.');
  if (covers_subdomains) domain.remove_prefix(1);
  const std::string& given_url = field(json, {"url"}).string();
  if (domain.empty() && given_url.empty()) return fail("it has no domain");
  const auto url = url::Url::parse(domain.empty() ? given_url : concat("http://", domain));
  if (!url || !url->is_http() || domain.contains('/'))
    return fail(concat("'", domain.empty() ? given_url : domain, "' does not name a host"));
  cookie.domain = url->hostname();
  cookie.host_only = TRY(read_flag(json, "hostOnly", !covers_subdomains));
  cookie.secure = TRY(read_flag(json, "secure", url->scheme() == "https"));
  cookie.path = field(json, {"path"}).string();
  if (cookie.path.empty()) cookie.path = url->pathname().substr(0, url->pathname().rfind('/') + 1);
  if (!cookie.path.starts_with('/')) return fail("its path does not start with /");
  return {};
}

Json cookie_to_json(const net::Cookie& cookie) {
  Json json{{"name", cookie.name},
            {"value", cookie.value},
            {"domain", concat(cookie.host_only ? "" : ".", cookie.domain)},
            {"path", cookie.path},
            {"expires", cookie.expires ? std::floor(*cookie.expires) : -1},
            {"httpOnly", cookie.http_only},
            {"secure", cookie.secure}};
  constexpr std::array same_site_names{"", "None", "Lax", "Strict"};
  if (cookie.same_site != net::SameSite::Unspecified)
    json.set("sameSite", same_site_names.at(static_cast<size_t>(cookie.same_site)));
  return json;
}

}  // namespace

Json cookies_to_json(const std::vector<net::Cookie>& cookies) {
  Json list = Json::array();
  for (const net::Cookie& cookie : cookies) list.push(cookie_to_json(cookie));
  return list;
}

Result<net::Cookie> cookie_from_json(const Json& json) {
  const Json& name = field(json, {"name"});
  const Json& value = field(json, {"value"});
  if (!name.is_string() || !(value.is_string() || value.is_number()))
    return fail("a cookie needs a name and a value, both strings");
  net::Cookie cookie{.name = std::string(trim(name.string())),
                     .value = value.is_string() ? std::string(trim(value.string())) : value.dump()};
  if (!net::is_well_formed(cookie))
    return fail("its name or value is too long, or holds a semicolon or a control character");
  TRY(read_scope(json, cookie));
  cookie.http_only = TRY(read_flag(json, "httpOnly", false));
  cookie.same_site = TRY(read_same_site(field(json, {"sameSite"})));
  // Playwright writes None for Firefox and WebKit cookies that have no SameSite.
  if (cookie.same_site == net::SameSite::None && !cookie.secure)
    cookie.same_site = net::SameSite::Unspecified;
  if (!TRY(read_flag(json, "session", false)))
    cookie.expires = TRY(read_expiry(field(json, {"expires", "expirationDate", "expiry"})));
  return cookie;
}

Result<std::vector<net::Cookie>> cookies_from_json(const Json& list) {
  if (!list.is_array()) return fail("cookies must be an array");
  std::vector<net::Cookie> cookies;
  for (const Json& item : list.items()) cookies.push_back(TRY(cookie_from_json(item)));
  return cookies;
}

Json local_storage_to_json(const LocalStorage& storage) {
  Json origins = Json::array();
  for (const auto& [origin, area] : storage) {
    Json items = Json::array();
    for (const auto& [name, value] : area) items.push({{"name", name}, {"value", value}});
    if (!area.empty()) origins.push({{"origin", origin}, {"localStorage", std::move(items)}});
  }
  return origins;
}

Result<LocalStorage> local_storage_from_json(const Json& origins) {
  if (!origins.is_null() && !origins.is_array()) return fail("origins must be an array");
  LocalStorage storage;
  for (const Json& entry : origins.items()) {
    const auto url = url::Url::parse(entry["origin"].string());
    if (!url || !url->is_http())
      return fail(concat(entry["origin"].dump(), " is not an http or https origin"));
    StorageArea& area = storage[url->origin().serialize()];
    for (const Json& item : entry["localStorage"].items()) {
      if (!item["name"].is_string() || !item["value"].is_string())
        return fail(
            concat("a localStorage item of ", url->href(), " needs a name and a value, both strings"));
      area[item["name"].string()] = item["value"].string();
    }
  }
  return storage;
}

}  // namespace skiff::store
