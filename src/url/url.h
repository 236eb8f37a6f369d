#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "url/encoding.h"
#include "url/origin.h"

namespace skiff::url {

struct UrlRecord;

// https://url.spec.whatwg.org/#concept-url, kept as its serialization. The default is about:blank.
// Views that the getters return last until the URL changes.
class Url {
 public:
  Url() = default;
  // `encoding` is the document's; it affects only the query.
  static std::optional<Url> parse(std::string_view input, const Url* base = nullptr, Encoding encoding = {});

  const std::string& href() const { return href_; }
  std::string_view href_without_fragment() const { return slice(0, query_end_); }
  Origin origin() const;

  // The record's fields.
  std::string_view scheme() const { return slice(0, scheme_end_); }
  bool has_host() const { return host_start_ != scheme_end_ + 1; }
  // Absent when it is the scheme's default.
  std::optional<uint16_t> port_number() const { return port_; }
  std::optional<uint16_t> port_or_default() const;
  std::optional<std::string_view> query() const;
  std::optional<std::string_view> fragment() const;
  // These take text that is already percent-encoded.
  void set_query(std::optional<std::string_view> query);
  void set_fragment(std::optional<std::string_view> fragment);

  bool is_special() const;
  bool is_http() const { return scheme() == "http" || scheme() == "https"; }
  // https://fetch.spec.whatwg.org/#is-local
  bool is_local() const { return scheme() == "about" || scheme() == "blob" || scheme() == "data"; }
  bool has_opaque_path() const { return !has_host() && !pathname().starts_with('/'); }
  bool has_credentials() const { return has_host() && host_start_ > scheme_end_ + 3; }
  // https://html.spec.whatwg.org/#matches-about:blank
  bool is_about_blank() const { return scheme() == "about" && pathname() == "blank"; }
  bool is_about_srcdoc() const { return href_without_fragment() == "about:srcdoc"; }
  bool equals_ignoring_fragment(const Url& other) const {
    return href_without_fragment() == other.href_without_fragment();
  }
  bool operator==(const Url& other) const { return href_ == other.href_; }

  // https://url.spec.whatwg.org/#api. A setter ignores a value that it cannot use.
  std::string_view protocol() const { return slice(0, scheme_end_ + 1); }
  std::string_view username() const;
  std::string_view password() const;
  std::string_view host() const { return slice(host_start_, has_host() ? path_start_ : host_end_); }
  std::string_view hostname() const { return slice(host_start_, host_end_); }
  std::string_view port() const { return port_ ? slice(host_end_ + 1, path_start_) : ""; }
  std::string_view pathname() const { return slice(path_start_, path_end_); }
  std::string_view search() const { return query_end_ - path_end_ > 1 ? slice(path_end_, query_end_) : ""; }
  std::string_view hash() const {
    return href_.size() - query_end_ > 1 ? slice(query_end_, href_.size()) : "";
  }

  // False if the value does not begin with a scheme.
  bool set_protocol(std::string_view value);
  void set_username(std::string_view value);
  void set_password(std::string_view value);
  void set_host(std::string_view value) { set_host_and_port(value, true); }
  void set_hostname(std::string_view value) { set_host_and_port(value, false); }
  void set_port(std::string_view value);
  void set_pathname(std::string_view value);
  void set_search(std::string_view value, Encoding encoding = {});
  void set_hash(std::string_view value);

  bool can_have_credentials_or_port() const { return !hostname().empty() && scheme() != "file"; }

 private:
  explicit Url(const UrlRecord& record);
  void set_host_and_port(std::string_view value, bool allow_port);
  std::string_view slice(size_t start, size_t end) const { return {href_.data() + start, end - start}; }

  std::string href_ = "about:blank";
  uint32_t scheme_end_ = 5;
  uint32_t host_start_ = 6;
  uint32_t host_end_ = 6;
  uint32_t path_start_ = 6;
  uint32_t path_end_ = 11;
  uint32_t query_end_ = 11;
  std::optional<uint16_t> port_;
};

}  // namespace skiff::url
