#pragma once

#include "base/json.h"
#include "host/serve/http_server.h"

// https://w3c.github.io/webdriver/#errors
namespace skiff::serve::webdriver {

// `code` is one of the standard's, such as "no such element".
std::unexpected<Error> refuse(std::string_view code, std::string message);
// For an error of any layer.
HttpResponse error_response(const Error& error);
HttpResponse value_response(Json value);

}  // namespace skiff::serve::webdriver
