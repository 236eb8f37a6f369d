#include "base/strings.h"
#include "host/cli/syntax.h"
#include "host/io/files.h"

namespace skiff::cli {
namespace {

constexpr std::string_view certificate_mark = "-----BEGIN CERTIFICATE-----";

Result<void> add_header(net::Options& network, std::string_view text) {
  const size_t colon = text.find(':');
  const net::Header header{std::string(trim(text.substr(0, colon))),
                           std::string(trim(text.substr(colon + 1)))};
  if (colon == std::string_view::npos || !net::is_valid(header))
    return fail("expected \"Name: Value\" on one line");
  net::set_header(network.extra_headers, header);
  return {};
}

Result<void> set_header_text(std::string& setting, std::string value) {
  if (trim(value).empty() || !net::is_valid({"Name", value}))
    return fail("the value must be one line of text");
  setting = std::move(value);
  return {};
}

Result<void> set_proxy(net::Options& network, const std::string& text) {
  const auto url = url::Url::parse(text.contains("://") ? text : "http://" + text);
  if (!url || url->hostname().empty() ||
      !is_one_of(url->scheme(), {"http", "https", "socks4", "socks5", "socks5h"}))
    return fail("expected an http, https or socks5 URL");
  network.proxy = text;
  return {};
}

Result<void> set_locale(net::Options& network, const std::string& tag) {
  const std::vector<std::string_view> parts = split(tag, '-');
  const auto is_subtag = [](std::string_view part) {
    return !part.empty() && part.size() <= 8 && std::ranges::all_of(part, is_ascii_alphanumeric);
  };
  if (parts.empty() || parts[0].size() < 2 || parts[0].size() > 3 || !std::ranges::all_of(parts, is_subtag))
    return fail(concat("'", tag, "' is not a language tag, such as en-US"));
  network.locale = tag;
  return {};
}

Result<void> trust(net::Options& network, const std::string& pem) {
  if (!pem.contains(certificate_mark)) return fail("found no PEM certificate");
  network.trusted_certificates += pem + '\n';
  return {};
}

Result<void> trust_folder(net::Options& network, const std::string& folder) {
  std::string certificates;
  for (const std::string& path : io::files_by_age(folder))
    if (const std::string pem = io::read_file(path).value_or(""); pem.contains(certificate_mark))
      certificates += pem + '\n';
  return trust(network, certificates);
}

Result<void> set_http_version(net::Options& network, const std::string& text) {
  std::string version;
  TRY(set_choice(version, {"auto", "1.1"})(text));
  network.allow_http2 = version == "auto";
  return {};
}

Result<void> set_cache_folder(net::Options& network, const std::string& folder) {
  network.cache_folder = folder;
  return io::make_folders(folder);
}

}  // namespace

Flags network_flags(net::Options& network) {
  const auto with = [&network](Result<void> (*apply)(net::Options&, const std::string&)) {
    return Flag::Effect(std::bind_front(apply, std::ref(network)));
  };
  using Text = const std::string&;
  return {
      {"http-proxy", "URL", "Send requests through this proxy; user:pass@ gives basic authentication",
       with(set_proxy)},
      {"proxy-bearer-token", "T", "Authenticate to the proxy with a bearer token",
       [&](Text value) { return set_header_text(network.proxy_bearer_token, value); }},
      {"http-timeout", "MS", "Limit on a whole transfer; 0 is none (15000)", set_count(network.timeout)},
      {"http-connect-timeout", "MS", "Limit on connecting; 0 is none (8000)",
       set_count(network.connect_timeout)},
      {"http-max-concurrent", "N", "Requests at once (40)", set_count(network.max_concurrent, 1)},
      {"http-max-host-open", "N", "Connections per host and port (6)",
       set_count(network.max_host_connections, 1)},
      {"ws-max-concurrent", "N", "WebSockets that one tab may have open (255)",
       set_count(network.max_web_sockets, 1)},
      {"http-max-response-size", "BYTES", "Limit on one decoded response (1 GiB)",
       set_count(network.max_response_bytes, 1, INT64_MAX)},
      {"http-version", "V", "auto, or 1.1 to never offer HTTP/2", with(set_http_version)},
      {"http-header", "\"NAME: VALUE\"", "Send with every request; repeatable",
       [&](Text value) { return add_header(network, value); }},
      {"http-nav-delay", "MS", "Gap between navigations to one host (0)",
       set_count(network.navigation_delay)},
      {"http-nav-burst", "N", "Navigations that may skip the gap after a pause (1)",
       set_count(network.navigation_burst, 1)},
      {"http-cache-dir", "PATH", "Keep an HTTP cache in this folder", with(set_cache_folder)},
      {"http-cache-entry-limit", "N", "Soft limit on cached responses; 0 is none (1000)",
       set_count(network.cache_entry_limit)},
      {"user-agent", "S", "Replace the user agent",
       [&](Text value) { return set_header_text(network.user_agent, value); }},
      {"user-agent-suffix", "S", "Add to the user agent",
       [&](Text value) {
         return set_header_text(network.user_agent, concat(browser::default_user_agent(), " ", value));
       }},
      {"locale", "TAG", "Language of pages, Intl and Accept-Language (en-US)", with(set_locale)},
      {"obey-robots", "", "Honour robots.txt", set_bool(network.obey_robots)},
      {"block-private-networks", "", "Refuse private and internal addresses, after DNS",
       [&](Text) -> Result<void> {
         network.addresses.block_private_networks();
         return {};
       }},
      {"block-cidrs", "CIDR", "Refuse these addresses, or exempt them with a leading -; repeatable",
       for_each_item([&](Text value) { return network.addresses.block(value); })},
      {"allow-private", "HOST", "Exempt a host or CIDR block from private-network blocking; repeatable",
       for_each_item([&](Text value) { return network.addresses.allow_private(value); })},
      {"block-urls", "PATTERN", "Refuse URLs that match whole, with * as a wildcard; repeatable",
       for_each_item(append_to(network.blocked_urls))},
      {"ca-cert", "PEM", "Trust this file's certificates instead of the system's; repeatable",
       from_file(with(trust))},
      {"ca-path", "DIR", "Trust this folder's certificates instead of the system's; repeatable",
       with(trust_folder)},
      {"insecure-disable-tls-host-verification", "", "Skip TLS verification",
       set_bool(network.verify_tls, false)},
  };
}

}  // namespace skiff::cli
