#pragma once

#include <initializer_list>
#include <optional>

#include "engine/devtools/protocol.h"
#include "engine/page/page_observer.h"

namespace skiff::page {
class Page;
}

namespace skiff::devtools {

class Session;

// One CDP domain of one session. It observes the page for as long as the session lasts.
class Domain : public page::PageObserver {
 public:
  explicit Domain(Session& session);
  virtual ~Domain();
  Domain(const Domain&) = delete;
  Domain& operator=(const Domain&) = delete;

  // Nothing if it has no such method.
  virtual std::optional<Outcome> handle(std::string_view method, const Command& command) = 0;

 protected:
  template <class Self>
  using Methods = std::initializer_list<std::pair<std::string_view, Outcome (Self::*)(const Command&)>>;

  template <class Self>
  std::optional<Outcome> dispatch(this Self& self, std::string_view method, const Command& command,
                                  std::type_identity_t<Methods<Self>> methods) {
    for (const auto& [name, handler] : methods)
      if (name == method) return (self.*handler)(command);
    return std::nullopt;
  }

  page::Page& page() const;
  // Sends an event if the domain is enabled.
  void emit(std::string_view method, const Json& params = {}) const;
  // The frame that `frameId` names; the main frame if it is absent.
  Result<page::Frame*> frame_of(const Command& command) const;

  Session& session_;
  bool is_enabled_ = false;
};

// Seconds on the clock of CDP's `timestamp` fields.
double timestamp();

}  // namespace skiff::devtools
