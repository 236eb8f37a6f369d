#include "engine/web/layout/text/font_libraries.h"

#include <dlfcn.h>

namespace skiff::web::layout {
namespace {

// They are installed beside V8.
std::string library_folder() {
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(&v8::V8::GetVersion), &library);
  const std::string_view path = library.dli_fname ? library.dli_fname : "";
  return std::string(path.substr(0, path.rfind('/')));
}

std::optional<FontLibraries> load() {
  const std::string folder = library_folder();
  FontLibraries loaded;
  loaded.prefix = folder.substr(0, folder.rfind('/'));
  void* library = nullptr;
#define SKIFF_LOAD(name)                                                                            \
  loaded.name = reinterpret_cast<decltype(loaded.name)>(library ? dlsym(library, #name) : nullptr); \
  if (!loaded.name) return std::nullopt;
  library = dlopen((folder + "/libfontconfig.so.1").c_str(), RTLD_LAZY);
  SKIFF_FONTCONFIG_FUNCTIONS(SKIFF_LOAD)
  library = dlopen((folder + "/libharfbuzz.so.0").c_str(), RTLD_LAZY);
  SKIFF_HARFBUZZ_FUNCTIONS(SKIFF_LOAD)
#undef SKIFF_LOAD
  return loaded;
}

}  // namespace

const FontLibraries* font_libraries() {
  static const std::optional<FontLibraries> libraries = load();
  return libraries ? &*libraries : nullptr;
}

}  // namespace skiff::web::layout
