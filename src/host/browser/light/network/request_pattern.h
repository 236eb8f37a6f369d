#pragma once

#include "host/browser/light/network/exchange.h"

namespace skiff::browser {

enum class Stage : uint8_t { Request, Response, Challenge };

// A Fetch.RequestPattern.
class RequestPattern {
 public:
  static Result<RequestPattern> from_json(const Json& json);
  bool matches(const Exchange& exchange, Stage stage) const;

 private:
  std::string url_ = "*";
  std::string resource_type_;
  Stage stage_ = Stage::Request;
};

// The Fetch domain has one type for what the Network domain calls XHR, Fetch, EventSource and Preflight.
std::string_view intercepted_type(std::string_view resource_type);

}  // namespace skiff::browser
