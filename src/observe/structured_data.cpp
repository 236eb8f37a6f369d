#include "observe/structured_data.h"

#include "base/strings.h"
#include "observe/nodes.h"

namespace skiff::observe {
namespace {

// A repeated key becomes an array.
void add(Json& section, std::string_view key, std::string_view value) {
  Json* existing = section.find(key);
  if (!existing) {
    section.set(key, value);
    return;
  }
  if (!existing->is_array()) *existing = Json::Array{*existing};
  existing->push(value);
}

// Splits at each separator that is outside <> and quotes.
std::vector<std::string_view> split_header(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  size_t start = 0;
  char closer = 0;
  for (size_t position = 0; position < text.size(); ++position) {
    const char c = text[position];
    if (closer == '"' && c == '\\') {
      ++position;
    } else if (closer) {
      if (c == closer) closer = 0;
    } else if (c == '<' || c == '"') {
      closer = c == '<' ? '>' : '"';
    } else if (c == separator) {
      parts.push_back(trim(text.substr(start, position - start)));
      start = position + 1;
    }
  }
  parts.push_back(trim(text.substr(start)));
  return parts;
}

// https://www.rfc-editor.org/rfc/rfc8288#section-3
Json service_links(const DocumentInfo& document) {
  Json links = Json::array();
  for (const std::string_view link : split_header(document.link_header, ',')) {
    const std::vector<std::string_view> parts = split_header(link, ';');
    if (!parts[0].starts_with('<') || !parts[0].ends_with('>')) continue;
    for (const std::string_view parameter : parts) {
      const size_t equals = parameter.find('=');
      if (!equals_ignoring_case(trim(parameter.substr(0, equals)), "rel")) continue;
      const std::string relations = to_ascii_lower(replace_all(parameter.substr(equals + 1), "\"", ""));
      for (const std::string_view relation : split_on_whitespace(relations))
        if (is_one_of(relation, {"service-doc", "service-desc", "api"}))
          links.push({{"rel", relation},
                      {"href", resolve_url(document.url, parts[0].substr(1, parts[0].size() - 2))}});
    }
  }
  return links;
}

class Collector {
 public:
  explicit Collector(const Snapshot& page) : page_(page) {}

  Json run() {
    for (NodeIndex index = 0; index < page_.size(); ++index)
      if (page_[index].document == 0) collect(index);
    Json data{{"jsonLd", json_ld_},
              {"openGraph", open_graph_},
              {"twitterCard", twitter_},
              {"meta", meta_},
              {"links", links_}};
    if (!alternates_.items().empty()) data.set("alternate", alternates_);
    if (Json links = service_links(page_.document_of(0)); !links.items().empty())
      data.set("linkHeaders", std::move(links));
    return data;
  }

 private:
  void collect(NodeIndex index) {
    switch (page_[index].tag) {
      case Tag::Html:
        if (const auto language = page_.find_attribute(index, "lang")) add(meta_, "language", *language);
        break;
      case Tag::Title:
        if (!meta_.contains("title"))
          add(meta_, "title", strip_and_collapse_whitespace(text_content(page_, index)));
        break;
      case Tag::Script:
        if (equals_ignoring_case(trim(page_.attribute(index, "type")), "application/ld+json"))
          json_ld_.push(trim(text_content(page_, index)));
        break;
      case Tag::Meta: collect_meta(index); break;
      case Tag::Link: collect_link(index); break;
      default: break;
    }
  }

  void collect_meta(NodeIndex index) {
    if (const auto charset = page_.find_attribute(index, "charset")) add(meta_, "charset", *charset);
    const auto content = page_.find_attribute(index, "content");
    if (!content) return;
    if (const auto header = page_.find_attribute(index, "http-equiv"))
      add(meta_, to_ascii_lower(*header), *content);
    // Pages mix up the two attributes, and some give both.
    const std::string property = to_ascii_lower(trim(page_.attribute(index, "property")));
    const std::string name = to_ascii_lower(trim(page_.attribute(index, "name")));
    collect_property(property, *content);
    if (name != property) collect_property(name, *content);
  }

  void collect_property(std::string_view key, std::string_view content) {
    const size_t colon = key.find(':');
    const std::string_view prefix = key.substr(0, colon == std::string_view::npos ? 0 : colon);
    if (prefix == "og" || prefix == "twitter")
      add(prefix == "og" ? open_graph_ : twitter_, key.substr(colon + 1), content);
    else if (is_one_of(prefix, {"article", "profile", "book", "music", "video"}))
      add(open_graph_, key, content);
    else if (is_one_of(key, {"description", "author", "keywords", "robots", "viewport", "generator",
                             "theme-color"}))
      add(meta_, key, content);
  }

  void collect_link(NodeIndex index) {
    const std::string_view href = page_.attribute(index, "href");
    if (trim(href).empty()) return;
    const std::string url = absolute_url(page_, index, href);
    const std::string relations =
        strip_and_collapse_whitespace(to_ascii_lower(page_.attribute(index, "rel")));
    if (relations == "shortcut icon") {
      add(links_, relations, url);
      return;
    }
    for (const std::string_view relation : split_on_whitespace(relations))
      if (is_one_of(relation, {"canonical", "icon", "apple-touch-icon", "manifest", "search", "author",
                               "license", "dns-prefetch", "preconnect"}))
        add(links_, relation, url);
    if (!has_token(relations, "alternate")) return;
    Json alternate{{"href", url}};
    for (const std::string_view name : {"hreflang", "type", "title"})
      if (const auto value = page_.find_attribute(index, name)) alternate.set(name, *value);
    alternates_.push(std::move(alternate));
  }

  const Snapshot& page_;
  // A section with no entry is `[]`, also where entries would make it an object.
  Json json_ld_ = Json::array(), open_graph_ = Json::array(), twitter_ = Json::array();
  Json meta_ = Json::array(), links_ = Json::array(), alternates_ = Json::array();
};

}  // namespace

Json structured_data(const Snapshot& page) { return Collector(page).run(); }

}  // namespace skiff::observe
