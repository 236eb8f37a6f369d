#pragma once

#include "engine/page/page_observer.h"

// Requests and responses as the Network domain's types.
namespace skiff::devtools {

// `extra_headers` is what the host will add for this session.
Json describe_request(const web::FetchInfo& fetch, const Json& extra_headers, size_t max_post_data_bytes);
Json describe_initiator(const web::FetchInfo& fetch, const web::RequestHome& home);
// `started` is the hop's timestamp.
Json describe_response(const web::ResponseHead& head, double started);
// The reply to getResponseBody.
Json describe_body(std::string_view bytes, const std::optional<url::MimeType>& type, bool must_be_text);
// A Network.CorsErrorStatus, for an error of the kind FetchError::Cors.
Json describe_cors_failure(const Error& error);

}  // namespace skiff::devtools
