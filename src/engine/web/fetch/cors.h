#pragma once

#include "base/result.h"
#include "engine/web/fetch/fetch_request.h"

// https://fetch.spec.whatwg.org/#http-cors-protocol. `origin` is as the Origin header has it.
namespace skiff::web {

// Sorted, in lower case, each once.
std::vector<std::string> cors_unsafe_header_names(const HeaderList& headers);
bool needs_preflight(const FetchRequest& request);

Result<void> check_cors(const FetchRequest& request, std::string_view origin, const ResponseHead& response);
Result<void> check_preflight(const FetchRequest& request, std::string_view origin,
                             const ResponseHead& response);

// Remembers which questions a server has answered yes to. https://fetch.spec.whatwg.org/#cors-preflight-cache
class PreflightCache {
 public:
  bool allows(const FetchRequest& request, std::string_view origin) const;
  void store(const FetchRequest& request, std::string_view origin, const ResponseHead& response);

 private:
  std::unordered_map<std::string, double> expiry_ms_;
};

}  // namespace skiff::web
