#pragma once

#include "engine/web/html/global_scope.h"
#include "engine/web/html/navigator.h"

// Without a PDF viewer both lists are empty. https://html.spec.whatwg.org/#pdf-viewing-support
namespace skiff::web {

class Plugin final : public js::Wrappable {
  SKIFF_INTERFACE(Plugin);
};

class MimeType final : public js::Wrappable {
  SKIFF_INTERFACE(MimeType);
};

template <class Item>
class EmptyList : public js::Wrappable {
 public:
  static uint32_t length() { return 0; }
  static Item* item(uint32_t) { return nullptr; }
  static Item* named_item(std::string_view) { return nullptr; }
  static std::vector<std::string> supported_names() { return {}; }
};

class PluginArray final : public EmptyList<Plugin> {
  SKIFF_INTERFACE(PluginArray);

 public:
  static void refresh() {}
};

class MimeTypeArray final : public EmptyList<MimeType> {
  SKIFF_INTERFACE(MimeTypeArray);
};

inline PluginArray& plugins(Navigator& navigator) {
  return navigator.global_scope().supplement<PluginArray>();
}
inline MimeTypeArray& mime_types(Navigator& navigator) {
  return navigator.global_scope().supplement<MimeTypeArray>();
}

}  // namespace skiff::web
