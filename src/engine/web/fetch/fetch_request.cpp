#include "engine/web/fetch/fetch_request.h"

#include "base/strings.h"

namespace skiff::web {

FetchRequest FetchRequest::for_element(url::Url url, std::string destination,
                                       const std::string* crossorigin) {
  FetchRequest request{.url = std::move(url), .destination = std::move(destination)};
  if (!crossorigin) return request;
  request.mode = RequestMode::Cors;
  if (!equals_ignoring_case(*crossorigin, "use-credentials"))
    request.credentials = CredentialsMode::SameOrigin;
  return request;
}

FetchRequest FetchRequest::for_module(url::Url url, const std::string* crossorigin) {
  const std::string anonymous;
  return for_element(std::move(url), "script", crossorigin ? crossorigin : &anonymous);
}

}  // namespace skiff::web
