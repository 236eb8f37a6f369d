#include "base/strings.h"
#include "base/text_file.h"
#include "host/io/files.h"
#include "host/store/state.h"

namespace skiff::store {
namespace {

constexpr int format_version = 1;

// The line on which an item of the cookie array starts, in valid JSON.
size_t line_of_cookie(std::string_view text, size_t index) {
  size_t position = trim(text).starts_with('[') ? 0 : text.find("\"cookies\"");
  position = text.find('[', position);
  size_t item = 0;
  for (int depth = 0; ++position < text.size();) {
    const char c = text[position];
    if (item == index && !is_ascii_whitespace(c)) break;
    if (c == '"')
      while (++position < text.size() && text[position] != '"') position += text[position] == '\\' ? 1 : 0;
    depth += static_cast<int>(c == '{' || c == '[') - static_cast<int>(c == '}' || c == ']');
    if (c == ',' && depth == 0) ++item;
  }
  return 1 + std::ranges::count(text.substr(0, position), '\n');
}

// The parser's errors count bytes, but people count lines.
Result<Json> parse_naming_line(std::string_view text) {
  Result<Json> json = Json::parse(text);
  if (json) return json;
  const std::string& message = json.error().message;
  const size_t digits = std::min(message.find_first_of("0123456789"), message.size());
  const size_t byte =
      parse_integer(std::string_view(message).substr(digits, message.find(':') - digits)).value_or(0);
  return fail(concat("line ", 1 + std::ranges::count(text.substr(0, byte), '\n'), ": ", message));
}

Result<State> parse_json_state(std::string_view text) {
  const Json json = TRY(parse_naming_line(text));
  if (json["skiffVersion"].integer() > format_version)
    return fail("a later Skiff wrote it; upgrade to read it");
  const Json& cookies = json.is_array() ? json : json["cookies"];
  if (!cookies.is_array() && !(cookies.is_null() && json.contains("origins")))
    return fail("line 1: expected an array of cookies, or an object with one as \"cookies\"");
  State state;
  for (const Json& item : cookies.items()) {
    auto cookie = cookie_from_json(item);
    if (!cookie)
      return fail(concat("line ", line_of_cookie(text, state.cookies.size()), ", cookie ",
                         state.cookies.size() + 1, ": ", cookie.error().message));
    state.cookies.push_back(std::move(*cookie));
  }
  state.local_storage = TRY(local_storage_from_json(json["origins"]));
  return state;
}

// https://curl.se/docs/http-cookies.html
Result<net::Cookie> parse_netscape_line(std::string_view line, bool http_only) {
  // Pasting turns tabs into spaces. The value, which comes last, may hold either.
  std::vector<std::string_view> fields = line.contains('\t') ? split(line, '\t') : split_on_whitespace(line);
  if (fields.size() < 6) return fail(concat("expected 7 tab-separated fields, found ", fields.size()));
  const std::string_view value = fields.size() > 6 ? line.substr(fields[6].data() - line.data()) : "";
  const std::string covers_subdomains = to_ascii_lower(trim(fields[1]));
  if (!is_one_of(covers_subdomains, {"true", "false"})) return fail("the second field must be TRUE or FALSE");
  return cookie_from_json({{"domain", fields[0]},
                           {"hostOnly", covers_subdomains == "false"},
                           {"path", trim(fields[2])},
                           {"secure", fields[3]},
                           {"expires", trim(fields[4])},
                           {"name", trim(fields[5])},
                           {"value", trim(value)},
                           {"httpOnly", http_only}});
}

Result<State> parse_netscape(std::string_view text) {
  constexpr std::string_view http_only_mark = "#HttpOnly_";
  State state;
  size_t number = 0;
  for (std::string_view line : split(text, '\n')) {
    ++number;
    line = trim(line);
    const bool http_only = starts_with_ignoring_case(line, http_only_mark);
    if (http_only) line.remove_prefix(http_only_mark.size());
    if (line.empty() || line.starts_with('#')) continue;
    auto cookie = parse_netscape_line(line, http_only);
    if (!cookie) return fail(concat("line ", number, ": ", cookie.error().message));
    state.cookies.push_back(std::move(*cookie));
  }
  return state;
}

}  // namespace

std::string serialize_state(const State& state) {
  const Json json{{"skiffVersion", format_version},
                  {"cookies", cookies_to_json(state.cookies)},
                  {"origins", local_storage_to_json(state.local_storage)}};
  return json.dump() + '\n';
}

Result<State> parse_state(std::string_view bytes) {
  const std::string text = replace_all(replace_all(decode_text_file(bytes), "\r\n", "\n"), "\r", "\n");
  const bool is_json = trim(text).starts_with('[') || trim(text).starts_with('{');
  return is_json ? parse_json_state(text) : parse_netscape(text);
}

Result<State> read_state_file(const std::string& path) {
  auto state = parse_state(TRY(io::read_file(path)));
  if (!state) return fail(concat(path, ": ", state.error().message));
  return state;
}

}  // namespace skiff::store
