#include "host/batch/sitemap.h"

#include <expat.h>

#include "base/strings.h"
#include "host/net/content_coding.h"

namespace skiff::batch {
namespace {

// The protocol's limit.
constexpr int64_t max_sitemap_bytes = 50LL << 20U;
constexpr int max_redirects = 20;
constexpr ErrorKind bad_sitemap{"BadSitemap"};

// Takes each <loc> two levels under the root. Those of images and videos lie deeper.
struct XmlReader {
  void start(std::string_view name) {
    name.remove_prefix(name.find(':') + 1);
    if (++depth == 1) root = name;
    is_in_location = depth == 3 && name == "loc";
    if (is_in_location) urls.emplace_back();
  }
  void end() {
    --depth;
    is_in_location = false;
  }
  void text(std::string_view part) {
    if (is_in_location) urls.back() += part;
  }

  int depth = 0;
  bool is_in_location = false;
  std::string root;
  std::vector<std::string> urls;
};

Result<void> parse_xml(std::string_view text, Sitemap& sitemap) {
  const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(XML_ParserCreate(nullptr),
                                                                            XML_ParserFree);
  XmlReader reader;
  XML_SetUserData(parser.get(), &reader);
  XML_SetElementHandler(
      parser.get(),
      [](void* self, const char* name, const char**) { static_cast<XmlReader*>(self)->start(name); },
      [](void* self, const char*) { static_cast<XmlReader*>(self)->end(); });
  XML_SetCharacterDataHandler(parser.get(), [](void* self, const char* part, int size) {
    static_cast<XmlReader*>(self)->text({part, static_cast<size_t>(size)});
  });
  const bool is_whole =
      XML_Parse(parser.get(), text.data(), static_cast<int>(text.size()), XML_TRUE) == XML_STATUS_OK;
  if (!reader.root.empty() && !is_one_of(reader.root, {"urlset", "sitemapindex"}))
    return fail(bad_sitemap, concat("its root is <", reader.root, ">, not <urlset> or <sitemapindex>"));
  if (!is_whole)
    return fail(bad_sitemap, concat("line ", XML_GetCurrentLineNumber(parser.get()), ": ",
                                    XML_ErrorString(XML_GetErrorCode(parser.get()))));
  sitemap.is_index = reader.root == "sitemapindex";
  for (const std::string& url : reader.urls) sitemap.urls.emplace_back(trim(url));
  return {};
}

Result<void> parse(std::string_view bytes, Sitemap& sitemap) {
  if (bytes.starts_with("\uFEFF")) bytes.remove_prefix(3);
  // Many generators put a blank line before the XML declaration.
  if (trim(bytes).starts_with('<')) return parse_xml(trim(bytes), sitemap);
  if (url::Encoding::for_byte_order_mark(bytes)) return parse_xml(bytes, sitemap);
  if (!starts_with_ignoring_case(trim(bytes), "http"))
    return fail(bad_sitemap, "it is neither XML nor a list of URLs");
  for (const std::string_view line : split(bytes, '\n'))
    if (!trim(line).empty()) sitemap.urls.emplace_back(trim(line));
  return {};
}

Task<Result<std::string>> download(net::Network& network, url::Url url, int& status) {
  for (int redirects = 0; redirects <= max_redirects; ++redirects) {
    if (!url.is_http()) co_return fail(net::cause::unsupported_protocol, "it redirects to " + url.href());
    const net::Response response =
        CO_TRY(network.fetch({.request = {.url = url}, .is_top_level_navigation = true}));
    status = response.status;
    if (status >= 400) co_return fail(http_error, concat("HTTP ", status, ' ', net::reason_phrase(status)));
    if (!net::is_redirect(response)) co_return co_await net::read_all(*response.body, max_sitemap_bytes);
    url = CO_UNWRAP(net::parse_url(net::find_header(response.headers, "Location").value_or(""), &url));
  }
  co_return fail(net::cause::too_many_redirects, concat("more than ", max_redirects));
}

}  // namespace

Task<Result<void>> read_sitemap(net::Network& network, url::Url url, Sitemap& sitemap) {
  if (url.pathname() == "/" && !url.query()) {
    sitemap.is_index = true;
    sitemap.urls = CO_TRY(network.robots_for(url))->sitemaps;
    if (sitemap.urls.empty()) sitemap.urls.emplace_back("/sitemap.xml");
    co_return {};
  }
  std::string bytes = CO_TRY(download(network, url, sitemap.status));
  if (bytes.starts_with("\x1F\x8B")) {
    const auto unpacked = net::decode_content(net::body_from(std::move(bytes)), "gzip", max_sitemap_bytes);
    bytes = CO_TRY(net::read_all(*unpacked, max_sitemap_bytes));
  }
  co_return parse(bytes, sitemap);
}

}  // namespace skiff::batch
