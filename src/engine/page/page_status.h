#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/json.h"
#include "engine/web/fetch/fetch_request.h"

namespace skiff::page {

// Why a page may be blank or broken: what went wrong since the main frame last navigated.
struct PageStatus {
  void note_script_error(std::string text);
  void note_response(const web::FetchRequest& request, const web::ResponseHead& head);
  void note_failure(const web::FetchRequest& request);
  Json to_json() const;

  std::optional<web::ResponseHead> response;
  std::optional<Error> navigation_error;
  // The document's body was cut short.
  std::optional<Error> document_error;
  std::string resource_challenge;
  int script_error_count = 0;
  std::vector<std::string> script_errors;
  std::set<std::string> missing_globals;
  std::map<std::string, int> unsupported;
  std::map<std::string, int> skipped;
  std::map<std::string, int> failed;
  std::map<std::string, int> blocked;
};

// "CouldntConnect: …"
std::string describe_failure(const Error& error);

}  // namespace skiff::page
