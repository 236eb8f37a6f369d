#pragma once

#include <string>

#include "engine/js/wrappable.h"

namespace skiff::web {

// https://webidl.spec.whatwg.org/#idl-DOMException
class DOMException : public js::Wrappable {
  SKIFF_INTERFACE(DOMException);

 public:
  DOMException(std::string message, std::string name)
      : message_(std::move(message)), name_(std::move(name)) {}
  static DOMException* create(std::string message, std::string name);

  const std::string& message() const { return message_; }
  const std::string& name() const { return name_; }
  uint16_t code() const;

 private:
  std::string message_;
  std::string name_;
};

}  // namespace skiff::web
