#include "host/serve/metrics.h"

#include "base/strings.h"

namespace skiff::serve {

Metrics& Metrics::add(std::string_view type, std::string_view name, std::string_view help, int64_t value) {
  text_ += concat("# HELP ", name, ' ', help, "\n# TYPE ", name, ' ', type, '\n', name, ' ', value, '\n');
  return *this;
}

HttpResponse Metrics::response(const HttpServer& server, bool is_draining) {
  add("counter", "skiff_http_requests_total", "HTTP requests received, with probes and scrapes.",
      server.requests());
  gauge("skiff_draining", "1 after SIGTERM, while clients finish.", is_draining ? 1 : 0);
  return {200, {{"Content-Type", "text/plain; version=0.0.4"}}, text_};
}

}  // namespace skiff::serve
