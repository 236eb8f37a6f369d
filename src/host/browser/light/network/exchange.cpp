#include "host/browser/light/network/exchange.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "url/mime_type.h"

namespace skiff::browser {

Json headers_to_object(const net::Headers& headers) {
  Json object = Json::object();
  for (const auto& [name, bytes] : headers) {
    const std::string value = is_valid_utf8(bytes) ? bytes : from_latin1(bytes);
    object.set(name, object.contains(name) ? concat(object[name].string(), '\n', value) : value);
  }
  return object;
}

bool has_text_body(const net::Response& response) {
  const auto type =
      url::MimeType::extract(from_latin1(net::combined_header(response.headers, "Content-Type")));
  return type && (type->type() == "text" || type->is_json() || type->is_xml() || type->is_javascript());
}

}  // namespace skiff::browser
