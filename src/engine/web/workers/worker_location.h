#pragma once

#include "engine/web/html/global_scope.h"

namespace skiff::web {

// https://html.spec.whatwg.org/#worker-locations
class WorkerLocation final : public js::Wrappable {
  SKIFF_INTERFACE(WorkerLocation);

 public:
  explicit WorkerLocation(GlobalScope& global) : url_(global.url()) {}

  const std::string& href() const { return url_.href(); }
  const std::string& to_string() const { return href(); }
  std::string origin() const { return url_.origin().serialize(); }
  std::string_view protocol() const { return url_.protocol(); }
  std::string_view host() const { return url_.host(); }
  std::string_view hostname() const { return url_.hostname(); }
  std::string_view port() const { return url_.port(); }
  std::string_view pathname() const { return url_.pathname(); }
  std::string_view search() const { return url_.search(); }
  std::string_view hash() const { return url_.hash(); }

 private:
  url::Url url_;
};

}  // namespace skiff::web
