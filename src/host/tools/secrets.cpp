#include "host/tools/secrets.h"

#include "base/strings.h"
#include "host/driver/tab.h"
#include "url/percent_encoding.h"
#include "url/url.h"

namespace skiff::tools {
namespace {

constexpr size_t min_anywhere_bytes = 6;
constexpr size_t min_script_bytes = 4;

std::string json_escaped(std::string_view text) {
  const std::string quoted = Json(text).dump();
  return quoted.substr(1, quoted.size() - 2);
}

// The ways in which a value turns up in URLs, JSON and HTML.
std::set<std::string> spellings_of(const std::string& value) {
  using enum url::EncodeSet;
  const std::string ampersands = replace_all(value, "&", "&amp;");
  const std::string text = replace_all(replace_all(ampersands, "<", "&lt;"), ">", "&gt;");
  std::set<std::string> spellings{value,
                                  json_escaped(value),
                                  json_escaped(json_escaped(value)),
                                  text,
                                  replace_all(text, "\"", "&quot;"),
                                  replace_all(ampersands, "\"", "&quot;")};
  for (const url::EncodeSet set : {Fragment, SpecialQuery, Path, Userinfo, Component, Form})
    spellings.insert(url::percent_encode(value, set));
  return spellings;
}

// The length of `value` at the start of `text`, where Markdown may have put backslashes before punctuation.
size_t match_length(std::string_view text, std::string_view value) {
  if (text.starts_with(value)) return value.size();
  size_t position = 0;
  for (const char c : value) {
    if (position + 1 < text.size() && text[position] == '\\' && text[position + 1] == c &&
        !is_ascii_alphanumeric(c))
      ++position;
    if (position == text.size() || text[position++] != c) return 0;
  }
  return position;
}

// Whether the text between `before` and `after` is a quoted string, a parameter's value or a whole result.
bool is_whole_value(std::string_view before, std::string_view after) {
  if (before.empty()) return after.empty();
  if (after.starts_with("\\\"")) after.remove_prefix(1);
  if (before.back() == '"' || before.back() == '\'') return after.starts_with(before.back());
  return before.back() == '=' && (after.empty() || std::string_view("&;#\"'<), \n").contains(after.front()));
}

bool is_anywhere(std::string_view, std::string_view) { return true; }

// Before a letter, a placeholder would read as another name. And one placeholder must not be found in
// another.
bool can_hold_placeholder(std::string_view before, std::string_view after) {
  const auto is_name_part = [](char c) { return is_ascii_alphanumeric(c) || c == '_'; };
  if (!after.empty() && is_name_part(after.front())) return false;
  size_t start = before.size();
  while (start > 0 && is_name_part(before[start - 1])) --start;
  return start == 0 || !before.substr(start - 1).starts_with("$LP_");
}

template <class Spellings>
std::string replace_spellings(std::string_view text, const Spellings& spellings,
                              bool (*fits)(std::string_view before, std::string_view after)) {
  if (spellings.empty()) return std::string(text);
  std::string out;
  for (size_t position = 0; position < text.size();) {
    size_t length = 0;
    for (const auto& [value, name] : spellings) {
      length = match_length(text.substr(position), value);
      if (length > 0 && !fits(text.substr(0, position), text.substr(position + length))) length = 0;
      if (length == 0) continue;
      out += '$' + name;
      break;
    }
    if (length == 0) out += text[position];
    position += std::max<size_t>(length, 1);
  }
  return out;
}

template <class Spellings>
void sort_longest_first(Spellings& spellings) {
  std::ranges::stable_sort(spellings, std::greater(), [](const auto& entry) { return entry.first.size(); });
}

}  // namespace

Secrets::Secrets(const std::vector<std::string>& environment) {
  for (const std::string& entry : environment)
    if (const size_t equals = entry.find('='); entry.starts_with("LP_") && equals != std::string::npos)
      variables_.emplace(entry.substr(0, equals), entry.substr(equals + 1));
  index_secrets();
}

Result<void> Secrets::bind(std::string_view binding) {
  const size_t equals = binding.find('=');
  const std::string name(binding.substr(0, equals));
  const auto url = url::Url::parse(driver::complete_url(binding.substr(equals + 1)));
  if (equals == std::string_view::npos || !name.starts_with("LP_") || !url || url->hostname().empty())
    return fail("expected LP_NAME=HOST");
  if (!variables_.contains(name)) return fail(concat(name, " is not set"));
  hosts_by_name_[name].emplace(url->hostname());
  index_secrets();
  return {};
}

bool Secrets::is_secret(const std::string& name) const {
  const std::string upper = to_ascii_upper(name);
  return hosts_by_name_.contains(name) || std::ranges::any_of(split(upper, '_'), [](std::string_view word) {
           return is_one_of(word,
                            {"PASSWORD", "PASS", "PIN", "TOKEN", "SECRET", "KEY", "OTP", "CARD", "CVV"});
         });
}

void Secrets::index_secrets() {
  spellings_.clear();
  short_secrets_.clear();
  for (const auto& [name, value] : variables_) {
    if (!value.empty() && is_secret(name)) add_spelling(name, value);
  }
}

void Secrets::add_spelling(const std::string& name, const std::string& value) {
  Spellings& known = value.size() >= min_anywhere_bytes ? spellings_ : short_secrets_;
  for (const std::string& spelling : spellings_of(value))
    if (!std::ranges::contains(known, spelling, &Spellings::value_type::first))
      known.emplace_back(spelling, name);
  sort_longest_first(known);
}

std::optional<std::string> Secrets::secret_named_in(std::string_view text) const {
  for (const auto& [name, value] : variables_)
    if (is_secret(name) && text.contains('$' + name)) return name;
  return std::nullopt;
}

Result<std::string> Secrets::substitute(std::string_view text, std::optional<std::string_view> host) const {
  std::string out;
  for (size_t start = text.find("$LP_"); start != std::string_view::npos; start = text.find("$LP_")) {
    size_t end = start + 1;
    while (end < text.size() && (is_ascii_alphanumeric(text[end]) || text[end] == '_')) ++end;
    const std::string name(text.substr(start + 1, end - start - 1));
    const auto bound = hosts_by_name_.find(name);
    if (host && bound != hosts_by_name_.end() && !bound->second.contains(*host))
      return fail(driver::invalid_params,
                  concat("$", name, " may be used only on ", join(bound->second, ", "),
                         host->empty() ? "" : ", not on ", *host));
    const auto variable = variables_.find(name);
    out += text.substr(0, start);
    out += variable == variables_.end() ? '$' + name : variable->second;
    text.remove_prefix(end);
  }
  return out.append(text);
}

Result<std::string> Secrets::expand(std::string_view text, std::string_view host) const {
  return substitute(text, host);
}

Result<std::string> Secrets::expand_url(std::string_view address) const {
  const auto url = url::Url::parse(driver::complete_url(TRY(substitute(address, std::nullopt))));
  return substitute(address, url ? url->hostname() : "");
}

std::string Secrets::scrub(std::string_view text) const {
  return replace_spellings(replace_spellings(text, spellings_, is_anywhere), short_secrets_, is_whole_value);
}

Json Secrets::scrub_strings(const Json& value) const {
  if (value.is_string()) return scrub(value.string());
  Json copy = value.is_array() ? Json::array() : value;
  for (const Json& item : value.items()) copy.push(scrub_strings(item));
  for (const auto& [key, member] : value.members()) copy.set(key, scrub_strings(member));
  return copy;
}

std::string Secrets::scrub_script(std::string_view script) const {
  Spellings values;
  for (const auto& [name, value] : variables_)
    if (value.size() >= min_script_bytes) values.emplace_back(value, name);
  sort_longest_first(values);
  return scrub(replace_spellings(script, values, can_hold_placeholder));
}

}  // namespace skiff::tools
