#pragma once

#include "base/json.h"
#include "host/batch/item.h"

namespace skiff::batch {

// What came of one attempt at an item.
struct Outcome {
  // Whether another attempt may go better, and would repeat nothing that a script did.
  bool is_worth_retrying() const;

  std::string final_url;
  int64_t status = 0;
  std::string title;
  Json content;
  // What the script returned, as JSON, and what it printed.
  std::string result;
  std::string log;
  bool has_run_script = false;
  // The page's links that may be followed, or a sitemap's URLs.
  std::vector<std::string> links;
  bool links_to_sitemaps = false;
  std::string notice;
  std::optional<Error> error;
};

struct Failure {
  // Finds the kind in "<Kind>: <message>", as the driver words a failed navigation.
  static Failure of(const Error& error);

  std::string kind;
  std::string message;
};

// One line of the output. docs/batch.md lists its fields.
std::string describe(const Item& item, const Outcome& outcome, bool lists_links);

}  // namespace skiff::batch
