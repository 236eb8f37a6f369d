#pragma once

#include "engine/js/wrappable.h"

// Whether the user has clicked or typed in this tab. https://html.spec.whatwg.org/#tracking-user-activation
namespace skiff::web {

class Navigator;

void note_user_activation();
bool has_user_activation();
// For a new top-level document.
void forget_user_activation();

class UserActivation final : public js::Wrappable {
  SKIFF_INTERFACE(UserActivation);

 public:
  static bool has_been_active();
  static bool is_active() { return has_user_activation(); }
};

UserActivation& user_activation(Navigator& navigator);

}  // namespace skiff::web
