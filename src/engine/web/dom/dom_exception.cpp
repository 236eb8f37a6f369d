#include "engine/web/dom/dom_exception.h"

namespace skiff::web {

DOMException* DOMException::create(std::string message, std::string name) {
  return js::make<DOMException>(std::move(message), std::move(name));
}

uint16_t DOMException::code() const {
  // A name's legacy code is its position, counted from one.
  static constexpr std::array<std::string_view, 25> names{"IndexSizeError",
                                                          "",
                                                          "HierarchyRequestError",
                                                          "WrongDocumentError",
                                                          "InvalidCharacterError",
                                                          "",
                                                          "NoModificationAllowedError",
                                                          "NotFoundError",
                                                          "NotSupportedError",
                                                          "InUseAttributeError",
                                                          "InvalidStateError",
                                                          "SyntaxError",
                                                          "InvalidModificationError",
                                                          "NamespaceError",
                                                          "InvalidAccessError",
                                                          "",
                                                          "TypeMismatchError",
                                                          "SecurityError",
                                                          "NetworkError",
                                                          "AbortError",
                                                          "URLMismatchError",
                                                          "QuotaExceededError",
                                                          "TimeoutError",
                                                          "InvalidNodeTypeError",
                                                          "DataCloneError"};
  const auto* found = std::ranges::find(names, name_);
  return name_.empty() || found == names.end() ? 0 : found - names.begin() + 1;
}

}  // namespace skiff::web
