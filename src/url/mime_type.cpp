#include "url/mime_type.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "url/http_syntax.h"

namespace skiff::url {
namespace {

std::string_view take_until(std::string_view& input, std::string_view delimiters) {
  const std::string_view taken = input.substr(0, input.find_first_of(delimiters));
  input.remove_prefix(taken.size());
  return taken;
}

std::string_view trim_end(std::string_view text) {
  return text.substr(0, text.find_last_not_of(http_whitespace) + 1);
}

bool can_be_quoted(std::string_view text) {
  for (size_t position = 0; position < text.size();) {
    const char32_t c = next_code_point(text, position);
    if ((c < ' ' && c != '\t') || c == 0x7F || c > 0xFF) return false;
  }
  return true;
}

}  // namespace

// https://mimesniff.spec.whatwg.org/#parse-a-mime-type
std::optional<MimeType> MimeType::parse(std::string_view text) {
  text = trim_http_whitespace(text);
  MimeType mime(to_ascii_lower(trim_end(take_until(text, ";"))));
  if (!mime.essence_.contains('/') || !is_http_token(mime.type()) || !is_http_token(mime.subtype()))
    return std::nullopt;

  while (!text.empty()) {
    text = trim_http_whitespace(text.substr(1));
    const std::string name = to_ascii_lower(take_until(text, ";="));
    if (!text.starts_with('=')) continue;
    text.remove_prefix(1);
    const bool is_quoted = text.starts_with('"');
    std::string value = is_quoted ? take_quoted_string(text) : std::string(trim_end(take_until(text, ";")));
    take_until(text, ";");
    if ((is_quoted || !value.empty()) && is_http_token(name) && can_be_quoted(value) && !mime.parameter(name))
      mime.parameters_.emplace_back(name, std::move(value));
  }
  return mime;
}

std::optional<MimeType> MimeType::extract(std::string_view content_type) {
  std::optional<MimeType> result;
  std::optional<std::string> charset;
  for (const std::string_view value : split_header_value(content_type)) {
    std::optional<MimeType> mime = parse(value);
    if (!mime || mime->essence_ == "*/*") continue;
    if (!result || result->essence_ != mime->essence_)
      charset = mime->parameter("charset");
    else if (charset && !mime->parameter("charset"))
      mime->set_parameter("charset", *charset);
    result = std::move(mime);
  }
  return result;
}

std::optional<std::string_view> MimeType::parameter(std::string_view name) const {
  for (const auto& [key, value] : parameters_)
    if (key == name) return value;
  return std::nullopt;
}

void MimeType::set_parameter(std::string_view name, std::string value) {
  const auto found =
      std::ranges::find_if(parameters_, [&](const auto& entry) { return entry.first == name; });
  if (found == parameters_.end())
    parameters_.emplace_back(name, std::move(value));
  else
    found->second = std::move(value);
}

std::optional<Encoding> MimeType::encoding() const {
  return Encoding::for_label(parameter("charset").value_or(""));
}

std::string MimeType::serialize() const {
  std::string text = essence_;
  for (const auto& [name, value] : parameters_) {
    text += concat(';', name, '=');
    text += is_http_token(value)
                ? value
                : concat('"', replace_all(replace_all(value, "\\", "\\\\"), "\"", "\\\""), '"');
  }
  return text;
}

bool MimeType::is_audio_or_video() const {
  return type() == "audio" || type() == "video" || essence_ == "application/ogg";
}

bool MimeType::is_font() const {
  return type() == "font" || (type() == "application" &&
                              is_one_of(subtype(), {"font-cff", "font-off", "font-sfnt", "font-ttf",
                                                    "font-woff", "vnd.ms-fontobject", "vnd.ms-opentype"}));
}

bool MimeType::is_zip_based() const { return essence_.ends_with("+zip") || essence_ == "application/zip"; }

bool MimeType::is_archive() const {
  return is_one_of(essence_, {"application/x-rar-compressed", "application/zip", "application/x-gzip"});
}

bool MimeType::is_xml() const {
  return essence_.ends_with("+xml") || is_one_of(essence_, {"text/xml", "application/xml"});
}
bool MimeType::is_javascript() const { return is_javascript_essence(essence_); }

bool MimeType::is_json() const {
  return essence_.ends_with("+json") || is_one_of(essence_, {"application/json", "text/json"});
}

bool is_javascript_essence(std::string_view text) {
  return is_one_of(
      to_ascii_lower(text),
      {"text/javascript", "application/javascript", "application/ecmascript", "application/x-ecmascript",
       "application/x-javascript", "text/ecmascript", "text/javascript1.0", "text/javascript1.1",
       "text/javascript1.2", "text/javascript1.3", "text/javascript1.4", "text/javascript1.5", "text/jscript",
       "text/livescript", "text/x-ecmascript", "text/x-javascript"});
}

}  // namespace skiff::url
