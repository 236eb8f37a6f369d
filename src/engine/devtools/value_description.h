#pragma once

#include "base/json.h"
#include "engine/js/to_js.h"

// JavaScript values in CDP's words. These run inside the value's realm.
namespace skiff::devtools {

// A Runtime.RemoteObject with no id.
Json describe_value(js::Local value);
// Empty for a plain object.
std::string_view subtype_of(v8::Local<v8::Object> object);
// Any value as text, with no script run.
std::string detail_string(js::Local value);

// A Runtime.ObjectPreview: the first few properties. For a table, its rows are previewed too.
Json preview_object(v8::Local<v8::Object> object, bool as_table = false);

// For `returnByValue`; it runs getters.
Result<Json> serialize_value(js::Local value);
// A Runtime.DeepSerializedValue; it runs getters.
Result<Json> serialize_deeply(js::Local value, int64_t max_depth);

}  // namespace skiff::devtools
