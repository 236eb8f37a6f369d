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

 private:
  struct Rule {
    std::string pattern;
    bool allows;
  };
  std::vector<Rule> rules_;
};

}  // namespace skiff::net
