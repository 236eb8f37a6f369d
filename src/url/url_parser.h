#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "url/url.h"

// The basic URL parser, one function per part of a URL. Only Url uses it.
namespace skiff::url {

struct UrlRecord {
  static UrlRecord of(const Url& url);

  bool is_special() const;
  bool is_file() const { return scheme == "file"; }

  std::string scheme;
  std::string username;
  std::string password;
  std::optional<std::string> host;
  std::optional<uint16_t> port;
  // Serialized: each segment follows a slash, unless the path is opaque.
  std::string path;
  std::optional<std::string> query;
  std::optional<std::string> fragment;
};

std::optional<uint16_t> default_port(std::string_view scheme);
bool is_special_scheme(std::string_view scheme);

// https://url.spec.whatwg.org/#concept-basic-url-parser
std::optional<UrlRecord> parse_record(std::string_view input, const Url* base, Encoding encoding);

// The input without tabs, newlines and lone surrogates. The functions below expect it so.
std::string clean_input(std::string_view input);
// The length of the scheme before a colon, or 0.
size_t scheme_length(std::string_view input);
// Where the colon before the port is, or npos.
size_t find_port_colon(std::string_view host_and_port);
// These return false, and leave the record alone, for what is invalid.
bool parse_host_into(UrlRecord& url, std::string_view host);
bool parse_port_into(UrlRecord& url, std::string_view digits);
// Appends a path that may begin with a slash.
void parse_path_start(UrlRecord& url, std::string_view path);
std::string encode_query(std::string_view scheme, std::string_view query, Encoding encoding);

}  // namespace skiff::url
