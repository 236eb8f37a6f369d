#pragma once

#include "base/channel.h"
#include "base/json.h"

namespace skiff::browser {

// What a service may say to the engine process that it serves.
class EngineLink {
 public:
  virtual void send(channel::Type type, uint32_t id, std::string_view json, std::string_view bytes = {}) = 0;
  virtual void send_outcome(channel::Type type, uint32_t id, Result<Json> outcome) = 0;
  virtual void notify(std::string_view method, Json params, std::string_view bytes = {}) = 0;

 protected:
  ~EngineLink() = default;
};

}  // namespace skiff::browser
