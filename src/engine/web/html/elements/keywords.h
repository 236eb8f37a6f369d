#pragma once

#include "engine/web/html/elements/reflection.h"

// Enumerated attributes that several elements share.
namespace skiff::web::reflect {

inline std::string_view get_referrer_policy(const Element& element) {
  return get_keyword(element, "referrerpolicy"_atom,
                     {"no-referrer", "no-referrer-when-downgrade", "same-origin", "origin", "strict-origin",
                      "origin-when-cross-origin", "strict-origin-when-cross-origin", "unsafe-url"});
}

inline std::optional<std::string_view> get_cross_origin(const Element& element) {
  if (!element.has_attribute("crossorigin"_atom)) return std::nullopt;
  return get_keyword(element, "crossorigin"_atom, {"use-credentials"}, "anonymous", "anonymous");
}

}  // namespace skiff::web::reflect
