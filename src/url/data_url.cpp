#include "url/data_url.h"

#include "base/strings.h"
#include "url/percent_encoding.h"

namespace skiff::url {

std::optional<DataUrl> DataUrl::parse(const Url& url) {
  const std::string_view input = url.href_without_fragment().substr(url.protocol().size());
  const size_t comma = input.find(',');
  if (url.scheme() != "data" || comma == std::string_view::npos) return std::nullopt;
  std::string_view type = trim(input.substr(0, comma));
  std::optional<std::string> body = percent_decode(input.substr(comma + 1));

  const size_t semicolon = type.rfind(';');
  if (semicolon != std::string_view::npos &&
      equals_ignoring_case(trim(type.substr(semicolon + 1)), "base64")) {
    body = base64_decode(*body);
    if (!body) return std::nullopt;
    type = type.substr(0, semicolon);
  }

  std::optional<MimeType> mime_type =
      MimeType::parse(concat(type.starts_with(';') ? "text/plain" : "", type));
  if (!mime_type) mime_type.emplace("text/plain").set_parameter("charset", "US-ASCII");
  return DataUrl{std::move(*mime_type), std::move(*body)};
}

}  // namespace skiff::url
