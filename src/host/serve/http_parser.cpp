#include "host/serve/http_parser.h"

#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

namespace skiff::serve {

namespace http = boost::beast::http;

struct HttpParser::State {
  http::request_parser<http::string_body> parser;
  bool has_continued = false;
};

HttpParser::HttpParser(size_t max_body_bytes) : max_body_bytes_(max_body_bytes) {}
HttpParser::~HttpParser() = default;

Result<std::optional<HttpRequest>> HttpParser::next(std::string& input) {
  if (!state_) {
    state_ = std::make_unique<State>();
    state_->parser.body_limit(max_body_bytes_);
    state_->parser.header_limit(64U << 10U);
  }
  auto& parser = state_->parser;
  while (!parser.is_done()) {
    if (input.empty()) return std::nullopt;
    boost::system::error_code error;
    input.erase(0, parser.put(boost::asio::buffer(input), error));
    if (error == http::error::need_more) return std::nullopt;
    if (error) return fail(error == http::error::body_limit ? too_large : ErrorKind{}, error.message());
  }
  auto& message = parser.get();
  HttpRequest request{
      message.method_string(), message.target(), {}, std::move(message.body()), message.keep_alive()};
  for (const auto& field : message) request.headers.emplace_back(field.name_string(), field.value());
  state_.reset();
  return request;
}

bool HttpParser::take_expectation() {
  return state_ && state_->parser.is_header_done() && state_->parser.get().contains(http::field::expect) &&
         !std::exchange(state_->has_continued, true);
}

}  // namespace skiff::serve
