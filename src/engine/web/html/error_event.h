#pragma once

#include "engine/js/to_js.h"
#include "engine/web/dom/event.h"

namespace skiff::web {

struct ErrorEventInit;

// https://html.spec.whatwg.org/#the-errorevent-interface
class ErrorEvent final : public Event {
  SKIFF_INTERFACE(ErrorEvent);

 public:
  struct Details {
    std::string message;
    std::string filename;
    uint32_t line = 0;
    uint32_t column = 0;
  };

  ErrorEvent(Atom type, EventFlags flags, Details details, js::Local error);
  static ErrorEvent* create(std::string_view type, const ErrorEventInit& init);

  const std::string& message() const { return details_.message; }
  const std::string& filename() const { return details_.filename; }
  uint32_t lineno() const { return details_.line; }
  uint32_t colno() const { return details_.column; }
  js::Local error() const { return error_.get(); }

  void Trace(js::Visitor* visitor) const override;

 private:
  Details details_;
  js::Value error_;
};

}  // namespace skiff::web
