#pragma once

#include "host/serve/http_server.h"

namespace skiff::serve {

// https://prometheus.io/docs/instrumenting/exposition_formats/
class Metrics {
 public:
  Metrics& gauge(std::string_view name, std::string_view help, int64_t value) {
    return add("gauge", name, help, value);
  }
  // Adds those that every server has.
  HttpResponse response(const HttpServer& server, bool is_draining);

 private:
  Metrics& add(std::string_view type, std::string_view name, std::string_view help, int64_t value);

  std::string text_;
};

}  // namespace skiff::serve
