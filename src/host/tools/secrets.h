#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/json.h"

namespace skiff::tools {

// The LP_* environment variables, which arguments name as $LP_NAME so that a model never handles the values.
class Secrets {
 public:
  // `environment` holds "NAME=value" entries.
  explicit Secrets(const std::vector<std::string>& environment);

  // Takes "NAME=HOST", and from then on that variable expands only on its hosts.
  Result<void> bind(std::string_view binding);

  const std::map<std::string, std::string>& variables() const { return variables_; }
  bool is_secret(const std::string& name) const;
  bool has_secrets() const { return !spellings_.empty() || !short_secrets_.empty(); }

  // `host` is where the text is going, or empty when that is no site.
  Result<std::string> expand(std::string_view text, std::string_view host) const;
  Result<std::string> expand_url(std::string_view address) const;

  // The first secret that the text has a placeholder for.
  std::optional<std::string> secret_named_in(std::string_view text) const;
  // Notes what a page has made of a secret, such as a card number with spaces, so that it is scrubbed too.
  void add_spelling(const std::string& name, const std::string& value);

  // Turns secrets back into their placeholders, also where a page has escaped them.
  std::string scrub(std::string_view text) const;
  // The same for each string in a value.
  Json scrub_strings(const Json& value) const;
  // The same for every variable of four bytes or more, secret or not, wherever its placeholder would expand
  // again.
  std::string scrub_script(std::string_view script) const;

 private:
  // Longest first, to the variable's name.
  using Spellings = std::vector<std::pair<std::string, std::string>>;

  Result<std::string> substitute(std::string_view text, std::optional<std::string_view> host) const;
  void index_secrets();

  std::map<std::string, std::string> variables_;
  std::map<std::string, std::set<std::string, std::less<>>> hosts_by_name_;
  Spellings spellings_;
  Spellings short_secrets_;
};

}  // namespace skiff::tools
