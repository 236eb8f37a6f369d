#pragma once

#include "base/result.h"

// The libraries that make pixels are loaded when a picture is first asked for, so other work never pays for
// them.
namespace skiff::web::paint {

// Call it before any LAZY function.
Result<void> load_libraries();
void* find_function(const char* name);

}  // namespace skiff::web::paint

// LAZY(cairo_fill)(context) calls cairo_fill.
#define LAZY(function)                                                                          \
  ([] {                                                                                         \
    static const auto found =                                                                   \
        reinterpret_cast<decltype(&(function))>(::skiff::web::paint::find_function(#function)); \
    return found;                                                                               \
  }())
