#pragma once

#include <string>
#include <string_view>

#include "engine/web/fetch/fetch_request.h"

// What script may send and see. https://fetch.spec.whatwg.org/#http
namespace skiff::web {

bool is_forbidden_method(std::string_view method);
bool is_cors_safelisted_method(std::string_view method);
std::string normalize_method(std::string method);

// For a value whose outer whitespace has been trimmed.
bool is_header_value(std::string_view value);
bool is_forbidden_request_header(std::string_view name, std::string_view value);
bool is_forbidden_response_header(std::string_view name);
bool is_cors_safelisted_request_header(std::string_view name, std::string_view value);
bool is_no_cors_safelisted_request_header(std::string_view name, std::string_view value);

bool is_null_body_status(int status);
bool is_redirect_status(int status);
// https://fetch.spec.whatwg.org/#port-blocking
bool has_bad_port(const url::Url& url);

// https://fetch.spec.whatwg.org/#concept-filtered-response
ResponseHead filter_for_script(ResponseHead head, CredentialsMode credentials);

}  // namespace skiff::web
