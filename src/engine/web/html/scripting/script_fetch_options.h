#pragma once

#include "engine/web/fetch/fetch_request.h"

namespace skiff::web {

// What a script hands down to the modules that it imports. https://html.spec.whatwg.org/#script-fetch-options
struct ScriptFetchOptions {
  static ScriptFetchOptions of(const FetchRequest& request) {
    const bool has_cors = request.mode == RequestMode::Cors;
    return {request.nonce, request.referrer_policy,
            has_cors ? request.credentials : CredentialsMode::SameOrigin};
  }

  FetchRequest request_for(url::Url url, url::Url referrer) const {
    FetchRequest request = FetchRequest::for_module(std::move(url), nullptr);
    request.nonce = nonce;
    request.referrer = std::move(referrer);
    request.referrer_policy = referrer_policy;
    request.credentials = credentials;
    return request;
  }

  bool operator==(const ScriptFetchOptions&) const = default;

  std::string nonce;
  std::string referrer_policy;
  CredentialsMode credentials = CredentialsMode::SameOrigin;
};

}  // namespace skiff::web
