#include "host/net/file_url.h"

#include "base/strings.h"
#include "host/io/files.h"
#include "url/percent_encoding.h"

namespace skiff::net {

std::string_view type_of_file(std::string_view path) {
  const std::string extension = to_ascii_lower(path.substr(path.find_last_of("./") + 1));
  constexpr auto types = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"html", "text/html"},
      {"htm", "text/html"},
      {"xhtml", "application/xhtml+xml"},
      {"xml", "text/xml"},
      {"js", "text/javascript"},
      {"mjs", "text/javascript"},
      {"css", "text/css"},
      {"json", "application/json"},
      {"svg", "image/svg+xml"},
      {"png", "image/png"},
      {"jpg", "image/jpeg"},
      {"jpeg", "image/jpeg"},
      {"gif", "image/gif"},
      {"webp", "image/webp"},
      {"wasm", "application/wasm"},
      {"pdf", "application/pdf"},
      {"txt", "text/plain"},
      {"csv", "text/csv"},
      {"md", "text/markdown"},
      {"zip", "application/zip"},
      {"mp3", "audio/mpeg"},
      {"mp4", "video/mp4"},
      {"docx", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"},
      {"xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"},
  });
  for (const auto& [known, type] : types)
    if (extension == known) return type;
  return {};
}

Result<url::Url> url_of_file(const std::string& path) {
  std::string text = io::real_path(path);
  // What the URL parser would otherwise drop or read as syntax.
  constexpr auto escapes = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"%", "%25"}, {"#", "%23"}, {"?", "%3F"}, {"\\", "%5C"}, {" ", "%20"}, {"\t", "%09"}, {"\n", "%0A"}});
  for (const auto& [character, escape] : escapes) text = replace_all(text, character, escape);
  return parse_url(concat("file://", text));
}

Result<std::string> path_of_file_url(const url::Url& url) {
  const std::string path = url::percent_decode(url.pathname());
  if (!url.hostname().empty() || path.contains('\0'))
    return fail(cause::unreadable_file, concat(url.href(), " is not a local file"));
  return io::real_path(path);
}

Result<Response> open_file(const std::string& path) {
  if (!io::is_regular_file(path)) return fail(cause::unreadable_file, concat(path, " is not a file"));
  Result<std::string> bytes = io::read_file(path);
  if (!bytes) return fail(cause::unreadable_file, bytes.error().message);
  // With no type, the engine sniffs the content.
  Headers headers;
  if (const std::string_view type = type_of_file(path); !type.empty())
    headers.emplace_back("Content-Type", std::string(type));
  return Response{.status = 200,
                  .status_text = "OK",
                  .headers = std::move(headers),
                  .protocol = "file",
                  .body = body_from(std::move(*bytes))};
}

}  // namespace skiff::net
