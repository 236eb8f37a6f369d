#include "url/url.h"

#include "base/strings.h"
#include "url/percent_encoding.h"
#include "url/url_parser.h"

namespace skiff::url {
namespace {

constexpr size_t npos = std::string_view::npos;
// Keeps offsets within 32 bits, however the input grows by encoding.
constexpr size_t longest_input = size_t{1} << 28U;

std::string_view leading_digits(std::string_view text) {
  return text.substr(0, text.find_first_not_of("0123456789"));
}

}  // namespace

// https://url.spec.whatwg.org/#concept-url-serializer
Url::Url(const UrlRecord& record) : href_(record.scheme), port_(record.port) {
  const auto here = [this] { return static_cast<uint32_t>(href_.size()); };
  href_.reserve(record.path.size() + (record.host ? record.host->size() + 16 : 0));
  scheme_end_ = here();
  href_ += record.host ? "://" : ":";
  if (!record.password.empty())
    href_ += concat(record.username, ':', record.password, '@');
  else if (!record.username.empty())
    href_ += concat(record.username, '@');
  host_start_ = here();
  if (record.host) href_ += *record.host;
  host_end_ = here();
  if (port_) href_ += concat(':', *port_);
  if (!record.host && record.path.starts_with("//")) href_ += "/.";
  path_start_ = here();
  href_ += record.path;
  path_end_ = here();
  if (record.query) href_.append("?").append(*record.query);
  query_end_ = here();
  if (record.fragment) href_.append("#").append(*record.fragment);
}

std::optional<Url> Url::parse(std::string_view input, const Url* base, Encoding encoding) {
  if (input.size() > longest_input) return std::nullopt;
  const std::optional<UrlRecord> record = parse_record(input, base, encoding);
  if (!record) return std::nullopt;
  return Url(*record);
}

// https://url.spec.whatwg.org/#concept-url-origin
Origin Url::origin() const {
  if (default_port(scheme())) return {std::string(scheme()), std::string(hostname()), port_};
  if (scheme() != "blob") return {};
  const std::optional<Url> inner = parse(pathname());
  return inner && inner->is_http() ? inner->origin() : Origin();
}

bool Url::is_special() const { return is_special_scheme(scheme()); }
std::optional<uint16_t> Url::port_or_default() const { return port_ ? port_ : default_port(scheme()); }

std::optional<std::string_view> Url::query() const {
  if (query_end_ == path_end_) return std::nullopt;
  return slice(path_end_ + 1, query_end_);
}

std::optional<std::string_view> Url::fragment() const {
  if (query_end_ == href_.size()) return std::nullopt;
  return slice(query_end_ + 1, href_.size());
}

std::string_view Url::username() const {
  if (!has_credentials()) return "";
  const std::string_view userinfo = slice(scheme_end_ + 3, host_start_ - 1);
  return userinfo.substr(0, userinfo.find(':'));
}

std::string_view Url::password() const {
  const size_t start = scheme_end_ + 3 + username().size() + 1;
  return has_credentials() && start < host_start_ ? slice(start, host_start_ - 1) : "";
}

void Url::set_query(std::optional<std::string_view> query) {
  const std::string text = query ? concat('?', *query) : "";
  href_.replace(path_end_, query_end_ - path_end_, text);
  query_end_ = path_end_ + text.size();
}

void Url::set_fragment(std::optional<std::string_view> fragment) {
  href_.replace(query_end_, npos, fragment ? concat('#', *fragment) : "");
}

bool Url::set_protocol(std::string_view value) {
  const std::string input = clean_input(value) + ':';
  const std::string new_scheme = to_ascii_lower(std::string_view(input).substr(0, scheme_length(input)));
  if (new_scheme.empty()) return false;
  if (is_special() != is_special_scheme(new_scheme) ||
      (new_scheme == "file" && (has_credentials() || port_)) || (scheme() == "file" && hostname().empty()))
    return true;
  UrlRecord record = UrlRecord::of(*this);
  record.scheme = new_scheme;
  if (record.port == default_port(new_scheme)) record.port.reset();
  *this = Url(record);
  return true;
}

void Url::set_username(std::string_view value) {
  if (!can_have_credentials_or_port()) return;
  UrlRecord record = UrlRecord::of(*this);
  record.username = percent_encode(value, EncodeSet::Userinfo);
  *this = Url(record);
}

void Url::set_password(std::string_view value) {
  if (!can_have_credentials_or_port()) return;
  UrlRecord record = UrlRecord::of(*this);
  record.password = percent_encode(value, EncodeSet::Userinfo);
  *this = Url(record);
}

void Url::set_host_and_port(std::string_view value, bool allow_port) {
  if (has_opaque_path()) return;
  const std::string input = clean_input(value);
  const std::string_view authority =
      std::string_view(input).substr(0, input.find_first_of(is_special() ? "/?#\\" : "/?#"));
  const size_t colon = scheme() == "file" ? npos : find_port_colon(authority);
  if (colon == 0 || (colon != npos && !allow_port)) return;
  if (authority.empty() && (has_credentials() || port_)) return;

  UrlRecord record = UrlRecord::of(*this);
  if (!parse_host_into(record, authority.substr(0, colon))) return;
  const std::string_view digits = colon == npos ? "" : leading_digits(authority.substr(colon + 1));
  if (!digits.empty()) parse_port_into(record, digits);
  *this = Url(record);
}

void Url::set_port(std::string_view value) {
  const std::string input = clean_input(value);
  const std::string_view digits = leading_digits(input);
  if (!can_have_credentials_or_port() || (digits.empty() && !value.empty())) return;
  UrlRecord record = UrlRecord::of(*this);
  if (parse_port_into(record, digits)) *this = Url(record);
}

void Url::set_pathname(std::string_view value) {
  if (has_opaque_path()) return;
  UrlRecord record = UrlRecord::of(*this);
  record.path.clear();
  parse_path_start(record, clean_input(value));
  *this = Url(record);
}

void Url::set_search(std::string_view value, Encoding encoding) {
  if (value.empty())
    set_query(std::nullopt);
  else
    set_query(encode_query(scheme(), clean_input(value.substr(value.starts_with('?') ? 1 : 0)), encoding));
}

void Url::set_hash(std::string_view value) {
  if (value.empty())
    set_fragment(std::nullopt);
  else
    set_fragment(
        percent_encode(clean_input(value.substr(value.starts_with('#') ? 1 : 0)), EncodeSet::Fragment));
}

}  // namespace skiff::url
