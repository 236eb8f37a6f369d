#include "host/net/robots.h"

#include <charconv>

#include "base/strings.h"
#include "host/net/wildcard.h"

namespace skiff::net {
namespace {

// One spelling for each path: unreserved characters bare, other escapes and non-ASCII bytes in upper case.
std::string normalize(std::string_view path) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string text;
  for (size_t i = 0; i < path.size(); ++i) {
    auto byte = static_cast<unsigned char>(path[i]);
    bool escape = byte >= 0x80 || byte == ' ';
    if (byte == '%' && i + 2 < path.size() && is_ascii_hex_digit(path[i + 1]) &&
        is_ascii_hex_digit(path[i + 2])) {
      byte = (hex_digit_value(path[i + 1]) * 16) + hex_digit_value(path[i + 2]);
      escape = !is_ascii_alphanumeric(byte) && !std::string_view("-._~").contains(static_cast<char>(byte));
      i += 2;
    }
    if (escape)
      text.append({'%', digits[byte >> 4U], digits[byte & 15U]});
    else
      text += static_cast<char>(byte);
  }
  return text;
}

// https://contentsignals.org/
void read_signals(std::string_view list, RobotsRules& rules) {
  for (const std::string_view item : split(list, ','))
    if (const size_t equals = item.find('='); equals != std::string_view::npos)
      rules.content_signals.emplace_back(to_ascii_lower(trim(item.substr(0, equals))),
                                         to_ascii_lower(trim(item.substr(equals + 1))));
}

void read_crawl_delay(std::string_view text, RobotsRules& rules) {
  double seconds = 0;
  std::from_chars(text.begin(), text.end(), seconds);
  if (std::isfinite(seconds)) rules.crawl_delay_seconds = std::max(rules.crawl_delay_seconds, seconds);
}

}  // namespace

RobotsRules RobotsRules::parse(std::string_view text, std::string_view product) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  RobotsRules ours;
  RobotsRules anyones;
  bool is_named = false;
  struct Group {
    bool has_agents = false;
    bool names_us = false;
    bool names_anyone = false;
    bool has_rules = false;
  } group;

  const std::string lines = replace_all(text, "\r", "\n");
  for (std::string_view line : split(lines, '\n')) {
    line = line.substr(0, line.find('#'));
    const size_t colon = line.find(':');
    if (colon == std::string_view::npos) continue;
    const std::string key = to_ascii_lower(trim(line.substr(0, colon)));
    const std::string_view value = trim(line.substr(colon + 1));
    if (key == "user-agent") {
      if (group.has_rules) group = {};
      group.has_agents = true;
      group.names_us |= equals_ignoring_case(value.substr(0, value.find_first_of("/ ")), product);
      group.names_anyone |= value == "*";
      is_named |= group.names_us;
    } else if (key == "content-signal") {
      // One that stands before any group is the whole site's.
      if (group.names_us || !group.has_agents) read_signals(value, ours);
      if (group.names_anyone || !group.has_agents) read_signals(value, anyones);
      group.has_rules = true;
    } else if (key == "crawl-delay") {
      if (group.names_us) read_crawl_delay(value, ours);
      if (group.names_anyone) read_crawl_delay(value, anyones);
      group.has_rules = true;
    } else if (key == "sitemap") {
      ours.sitemaps.emplace_back(value);
      anyones.sitemaps.emplace_back(value);
    } else if (key == "allow" || key == "disallow") {
      group.has_rules = true;
      if (value.empty()) continue;
      const Rule rule{normalize(value), key == "allow"};
      if (group.names_us) ours.rules_.push_back(rule);
      if (group.names_anyone) anyones.rules_.push_back(rule);
    }
  }
  return is_named ? ours : anyones;
}

bool RobotsRules::allows(std::string_view path_and_query) const {
  if (path_and_query == "/robots.txt") return true;
  const std::string path = normalize(path_and_query);
  // The longest match decides, and "allow" wins a tie.
  std::pair<size_t, bool> best{0, true};
  for (const auto& [pattern, allows] : rules_) {
    const std::string whole = pattern.ends_with('$') ? pattern.substr(0, pattern.size() - 1) : pattern + '*';
    if (matches_wildcard(whole, path)) best = std::max(best, std::pair(pattern.size(), allows));
  }
  return best.second;
}

}  // namespace skiff::net
