#include "host/net/message.h"

#include "base/strings.h"

namespace skiff::net {
namespace {

class MemoryBody final : public Body {
 public:
  explicit MemoryBody(std::string bytes) : bytes_(std::move(bytes)) {}

  Task<Result<std::string>> read() override {
    std::string part = bytes_.substr(position_, 256U << 10U);
    position_ += part.size();
    co_return part;
  }

 private:
  std::string bytes_;
  size_t position_ = 0;
};

// https://www.iana.org/assignments/http-status-codes/
constexpr auto reason_phrases = std::to_array<std::pair<int, std::string_view>>({
    {100, "Continue"},
    {101, "Switching Protocols"},
    {200, "OK"},
    {201, "Created"},
    {202, "Accepted"},
    {203, "Non-Authoritative Information"},
    {204, "No Content"},
    {205, "Reset Content"},
    {206, "Partial Content"},
    {300, "Multiple Choices"},
    {301, "Moved Permanently"},
    {302, "Found"},
    {303, "See Other"},
    {304, "Not Modified"},
    {307, "Temporary Redirect"},
    {308, "Permanent Redirect"},
    {400, "Bad Request"},
    {401, "Unauthorized"},
    {402, "Payment Required"},
    {403, "Forbidden"},
    {404, "Not Found"},
    {405, "Method Not Allowed"},
    {406, "Not Acceptable"},
    {407, "Proxy Authentication Required"},
    {408, "Request Timeout"},
    {409, "Conflict"},
    {410, "Gone"},
    {411, "Length Required"},
    {412, "Precondition Failed"},
    {413, "Content Too Large"},
    {414, "URI Too Long"},
    {415, "Unsupported Media Type"},
    {416, "Range Not Satisfiable"},
    {417, "Expectation Failed"},
    {421, "Misdirected Request"},
    {422, "Unprocessable Content"},
    {423, "Locked"},
    {425, "Too Early"},
    {426, "Upgrade Required"},
    {428, "Precondition Required"},
    {429, "Too Many Requests"},
    {431, "Request Header Fields Too Large"},
    {451, "Unavailable For Legal Reasons"},
    {500, "Internal Server Error"},
    {501, "Not Implemented"},
    {502, "Bad Gateway"},
    {503, "Service Unavailable"},
    {504, "Gateway Timeout"},
    {505, "HTTP Version Not Supported"},
    {511, "Network Authentication Required"},
});

}  // namespace

std::string describe(const Error& error) {
  if (error.kind.name.empty()) return error.message;
  return concat(error.kind.name, ": ", error.message);
}

Result<url::Url> parse_url(std::string_view text, const url::Url* base) {
  auto parsed = url::Url::parse(text, base);
  if (!parsed) return fail(cause::invalid_url, concat("'", text, "' is not a valid URL"));
  return std::move(*parsed);
}

bool is_token(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) {
    return is_ascii_alphanumeric(c) || std::string_view("!#$%&'*+-.^_`|~").contains(c);
  });
}

bool is_valid(const Header& header) {
  return is_token(header.name) && !header.value.contains('\r') && !header.value.contains('\n') &&
         !header.value.contains('\0');
}

std::optional<std::string_view> find_header(const Headers& headers, std::string_view name) {
  for (const Header& header : headers)
    if (equals_ignoring_case(header.name, name)) return header.value;
  return std::nullopt;
}

std::string combined_header(const Headers& headers, std::string_view name) {
  std::vector<std::string_view> values;
  for (const Header& header : headers)
    if (equals_ignoring_case(header.name, name)) values.push_back(header.value);
  return join(values, ", ");
}

void remove_header(Headers& headers, std::string_view name) {
  std::erase_if(headers, [name](const Header& header) { return equals_ignoring_case(header.name, name); });
}

void set_header(Headers& headers, Header header) {
  remove_header(headers, header.name);
  headers.push_back(std::move(header));
}

std::string_view reason_phrase(int status) {
  for (const auto& [code, phrase] : reason_phrases)
    if (code == status) return phrase;
  return {};
}

std::unique_ptr<Body> body_from(std::string bytes) { return std::make_unique<MemoryBody>(std::move(bytes)); }

Task<Result<std::string>> read_all(Body& body, size_t max_bytes) {
  std::string bytes;
  for (;;) {
    const std::string part = CO_TRY(body.read());
    if (part.empty()) co_return bytes;
    bytes += part;
    if (bytes.size() > max_bytes)
      co_return fail(cause::too_large, concat("the response is over ", max_bytes, " bytes"));
  }
}

bool is_redirect(const Response& response) {
  const int status = response.status;
  return ((status >= 301 && status <= 303) || status == 307 || status == 308) &&
         find_header(response.headers, "Location");
}

}  // namespace skiff::net
