#include "engine/devtools/app_manifest.h"

#include "base/strings.h"

namespace skiff::devtools {
namespace {

std::optional<url::Url> read_url(const Json& member, const url::Url& base, const url::Url& document_url) {
  std::optional<url::Url> url = member.is_string() ? url::Url::parse(member.string(), &base) : std::nullopt;
  return url && url->origin() == document_url.origin() ? url : std::nullopt;
}

// "minimal-ui" as "kMinimalUi".
std::string describe_display(const std::string& mode) {
  if (!is_one_of(mode, {"browser", "minimal-ui", "standalone", "fullscreen"})) return "kUndefined";
  std::string name = "k";
  for (const std::string_view word : split(mode, '-'))
    name += concat(to_ascii_upper(word.front()), word.substr(1));
  return name;
}

std::string describe_orientation(const std::string& name) {
  const bool is_known = is_one_of(name, {"any", "natural", "landscape", "portrait", "portrait-primary",
                                         "portrait-secondary", "landscape-primary", "landscape-secondary"});
  return is_known ? to_ascii_upper(replace_all(name, "-", "_")) : "DEFAULT";
}

Json describe_icons(const Json& icons, const url::Url& base) {
  Json list;
  for (const Json& icon : icons.items())
    if (const auto url =
            icon["src"].is_string() ? url::Url::parse(icon["src"].string(), &base) : std::nullopt)
      list.push({{"url", url->href()}, {"sizes", icon["sizes"].string()}, {"type", icon["type"].string()}});
  return list;
}

}  // namespace

Json describe_manifest(const url::Url& document_url, const url::Url* url, const std::string& text) {
  const Result<Json> parsed = Json::parse(text);
  const Json given = parsed.value_or(Json());
  const url::Url& base = url ? *url : document_url;
  const url::Url start = read_url(given["start_url"], base, document_url).value_or(document_url);
  const url::Url root = url::Url::parse("/", &start).value_or(start);
  const url::Url id = read_url(given["id"], root, document_url).value_or(start);
  std::optional<url::Url> scope = read_url(given["scope"], base, document_url);
  if (!scope || !start.href().starts_with(scope->href())) scope = url::Url::parse(".", &start);

  Json manifest{{"display", describe_display(given["display"].string())},
                {"id", scope ? id.href_without_fragment() : ""},
                {"orientation", describe_orientation(given["orientation"].string())},
                {"preferRelatedApplications", given["prefer_related_applications"].boolean()},
                {"scope", scope ? scope->href() : ""},
                {"startUrl", scope ? start.href() : ""}};
  for (const char* name : {"name", "description"})
    if (given[name].is_string()) manifest.set(name, trim(given[name].string()));
  if (Json icons = describe_icons(given["icons"], base); !icons.is_null())
    manifest.set("icons", std::move(icons));

  Json errors = Json::array();
  if (!text.empty() && !given.is_object())
    errors.push({{"message", parsed ? "root element must be a valid JSON object." : parsed.error().message},
                 {"critical", 1},
                 {"line", 0},
                 {"column", 0}});
  Json reply{{"url", url ? url->href() : ""}, {"errors", errors}, {"manifest", manifest}};
  if (errors.items().empty()) reply.set("data", text);
  return scope && errors.items().empty() ? reply.set("parsed", {{"scope", manifest["scope"]}}) : reply;
}

}  // namespace skiff::devtools
