#pragma once

#include <string>

#include "engine/js/to_js.h"

// https://html.spec.whatwg.org/#safe-passing-of-structured-data
namespace skiff::web {

Result<std::string> serialize_for_storage(js::Local value);
// Into the running realm.
Result<js::Local> deserialize_from_storage(std::string_view bytes);

}  // namespace skiff::web
