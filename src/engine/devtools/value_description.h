#pragma once

#include "base/json.h"
#include "engine/js/to_js.h"

// JavaScript values in CDP's words. These run inside the value's realm.
namespace skiff::devtools {

// A Runtime.RemoteObject with no id.
Json describe_value(js::Local value);
// A Runtime.ObjectPreview: the first few own data properties.
Json preview_object(v8::Local<v8::Object> object);
// For `returnByValue`; it runs getters.
Result<Json> serialize_value(js::Local value);

}  // namespace skiff::devtools
