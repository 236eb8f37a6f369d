#include "engine/web/paint/libraries.h"

#include <dlfcn.h>

#include "base/strings.h"

namespace skiff::web::paint {
namespace {

std::vector<void*> libraries;

}  // namespace

Result<void> load_libraries() {
  constexpr std::array names{"libcairo.so.2", "libfreetype.so.6", "libturbojpeg.so.0", "libwebp.so.7"};
  while (libraries.size() < names.size()) {
    void* library = dlopen(names.at(libraries.size()), RTLD_LAZY | RTLD_LOCAL);
    if (!library) return fail(concat("cannot paint: ", dlerror()));
    libraries.push_back(library);
  }
  return {};
}

void* find_function(const char* name) {
  for (void* library : libraries)
    if (void* function = dlsym(library, name)) return function;
  std::abort();  // We were built against these very libraries.
}

}  // namespace skiff::web::paint
