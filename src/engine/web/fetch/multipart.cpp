#include "engine/web/fetch/multipart.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/web/crypto/random.h"
#include "engine/web/fetch/header_list.h"
#include "engine/web/xhr/form_data.h"
#include "url/http_syntax.h"

namespace skiff::web {
namespace {

constexpr size_t npos = std::string_view::npos;

std::string with_crlf(std::string_view text) {
  return replace_all(replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n"), "\n", "\r\n");
}

std::string quote_name(std::string_view name, url::Encoding encoding) {
  return concat('"',
                replace_all(replace_all(replace_all(url::encode(name, encoding), "\n", "%0A"), "\r", "%0D"),
                            "\"", "%22"),
                '"');
}

// A backslash in these quotes is plain text, unlike one in a MIME type's.
std::optional<std::string> disposition_parameter(std::string_view disposition, std::string_view wanted) {
  while (disposition.contains(';')) {
    disposition.remove_prefix(disposition.find(';') + 1);
    const size_t equals = disposition.find('=');
    if (equals == npos) break;
    const bool is_wanted = equals_ignoring_case(trim(disposition.substr(0, equals)), wanted);
    const bool is_quoted = disposition.substr(equals + 1).starts_with('"');
    disposition.remove_prefix(equals + (is_quoted ? 2 : 1));
    const std::string_view value = disposition.substr(0, disposition.find(is_quoted ? '"' : ';'));
    if (is_wanted)
      return decode_utf8(replace_all(replace_all(replace_all(value, "%0A", "\n"), "%0D", "\r"), "%22", "\""));
    disposition.remove_prefix(value.size());
  }
  return std::nullopt;
}

bool add_part(FormData& form, std::string_view part) {
  constexpr std::string_view blank_line = "\r\n\r\n";
  const size_t head_end = part.find(blank_line);
  if (head_end == npos || !part.starts_with("\r\n")) return false;
  HeaderList headers;
  for (const std::string_view line : split(part.substr(0, head_end), '\n'))
    if (const size_t colon = line.find(':'); colon != npos)
      headers.append(line.substr(0, colon), url::trim_http_whitespace(line.substr(colon + 1)));

  const std::string disposition = headers.get("Content-Disposition").value_or("");
  std::optional<std::string> name = disposition_parameter(disposition, "name");
  if (!name) return false;
  const std::string_view content = part.substr(head_end + blank_line.size());
  if (std::optional<std::string> filename = disposition_parameter(disposition, "filename"))
    form.append(std::move(*name),
                *js::make<File>(share_bytes(std::string(content)),
                                headers.get("Content-Type").value_or("text/plain"), std::move(*filename)));
  else
    form.append(std::move(*name), decode_utf8(content));
  return true;
}

}  // namespace

MultipartBody encode_multipart(const FormData& form, url::Encoding encoding) {
  const std::string boundary = concat("----FormBoundary", replace_all(generate_uuid(), "-", ""));
  std::string bytes;
  for (const auto& [name, text, file] : form.entries()) {
    bytes += concat("--", boundary,
                    "\r\nContent-Disposition: form-data; name=", quote_name(with_crlf(name), encoding));
    if (file)
      bytes += concat("; filename=", quote_name(file->name(), encoding),
                      "\r\nContent-Type: ", file->type().empty() ? "application/octet-stream" : file->type());
    bytes += concat("\r\n\r\n", file ? *file->contents() : url::encode(with_crlf(text), encoding), "\r\n");
  }
  bytes += concat("--", boundary, "--\r\n");
  return {std::move(bytes), concat("multipart/form-data; boundary=", boundary)};
}

Result<FormData*> parse_multipart(std::string_view bytes, std::string_view boundary) {
  const std::string delimiter = concat("\r\n--", boundary);
  const std::string_view opening = std::string_view(delimiter).substr(2);
  const size_t start = boundary.empty() ? npos : bytes.find(opening);
  if (start == npos) return fail(JsError::Type, "the multipart body lacks its boundary");
  bytes.remove_prefix(start + opening.size());

  auto* form = js::make<FormData>();
  while (!bytes.starts_with("--")) {
    const size_t end = bytes.find(delimiter);
    if (end == npos || !add_part(*form, bytes.substr(0, end)))
      return fail(JsError::Type, "a part of the multipart body is malformed");
    bytes.remove_prefix(end + delimiter.size());
  }
  return form;
}

}  // namespace skiff::web
