#pragma once

#include "base/json.h"
#include "engine/web/fetch/fetch_request.h"

namespace skiff::web {

// The decisions of one fetch, hop by hop, without any input or output.
// https://fetch.spec.whatwg.org/#main-fetch
class RequestChain {
 public:
  explicit RequestChain(FetchRequest request) : request_(std::move(request)) {}

  const FetchRequest& request() const { return request_; }
  const HeaderList& sent_headers() const { return sent_headers_; }
  // As the Origin header has it.
  std::string origin() const;

  void upgrade_to_https();
  // Settles the hop's headers, and fails if it may not be made.
  Result<void> begin_hop();
  // For a URL that is not HTTP.
  Result<WholeResponse> local_response();
  bool needs_preflight() const;
  HeaderList preflight_headers() const;
  // Parameters for the host's `http.fetch`.
  Json preflight_params() const;
  Json hop_params() const;

  // Checks and completes a hop's response. True if it is a redirect or a challenge, and the request now
  // stands for the next hop.
  Result<bool> receive(ResponseHead& response);

 private:
  bool is_same_origin() const;
  Result<void> update_tainting();
  void build_headers();
  HeaderList headers_for(HeaderList headers) const;
  Json params_with(std::string_view method, const HeaderList& headers, bool credentials) const;
  Result<void> follow_redirect(const ResponseHead& response);
  bool answer_challenge(const ResponseHead& response);
  Result<void> check_type(const ResponseHead& response) const;
  void complete(ResponseHead& response) const;

  FetchRequest request_;
  HeaderList sent_headers_;
  ResponseType tainting_ = ResponseType::Basic;
  // It has been redirected from one foreign origin to another origin.
  bool has_tainted_origin_ = false;
  int redirect_count_ = 0;
};

}  // namespace skiff::web
