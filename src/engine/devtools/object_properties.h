#pragma once

#include <functional>

#include "engine/js/to_js.h"

// What an object holds, read without running any of the page's script.
namespace skiff::devtools {

struct Property {
  js::Local key;
  // Either a value, or a getter and a setter.
  js::Local value;
  js::Local getter;
  js::Local setter;
  bool is_writable = false;
  bool is_configurable = false;
  bool is_enumerable = false;
  bool is_own = true;
  // The value is what a built-in getter gave.
  bool is_computed = false;
};

enum class Listing : uint8_t {
  Own,
  // With the values of the built-in getters that it inherits.
  WithComputed,
  WithInherited,
};
// Until `visit` returns false. Of an array it may leave out the items past `max_items`; 0 lists no index.
void list_properties(v8::Local<v8::Object> object, Listing listing,
                     const std::function<bool(const Property&)>& visit, uint32_t max_items = UINT32_MAX);

// The slots that V8's public API shows, such as "[[PromiseState]]", but for the prototype and the entries.
std::vector<std::pair<std::string_view, js::Local>> internal_slots(v8::Local<v8::Object> object);

struct Entry {
  // Empty in a set.
  js::Local key;
  js::Local value;
};
// Nothing unless it is a map, a set, or an iterator of one.
std::optional<std::vector<Entry>> entries_of(v8::Local<v8::Object> object, size_t limit);

}  // namespace skiff::devtools
