#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace skiff::net {

// The rules of a robots.txt that apply to one product. https://www.rfc-editor.org/rfc/rfc9309
class RobotsRules {
 public:
  static RobotsRules parse(std::string_view text, std::string_view product);

  bool allows(std::string_view path_and_query) const;

  // What its Content-Signal lines say the content may be used for, such as {"ai-train", "no"}.
  std::vector<std::pair<std::string, std::string>> content_signals;
  // The longest Crawl-delay, or 0.
  double crawl_delay_seconds = 0;
  std::vector<std::string> sitemaps;

 private:
  struct Rule {
    std::string pattern;
    bool allows;
  };
  std::vector<Rule> rules_;
};

}  // namespace skiff::net
