#pragma once

#include "engine/web/fetch/body_init.h"

namespace skiff::web {

class Navigator;

// https://w3c.github.io/beacon/#sendbeacon-method
Result<bool> send_beacon(const Navigator& navigator, std::string_view url, std::optional<BodyInit> data);

}  // namespace skiff::web
