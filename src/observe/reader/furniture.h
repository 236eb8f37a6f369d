#pragma once

#include "observe/snapshot.h"

namespace skiff::observe {

// Comments are set apart because they are prose, and often longer than the article.
enum class Furniture : uint8_t { None, Other, Comments };

// Whether the markup says that an element surrounds the content: the shell, a control, or something whose
// class or id has a word such as "share". Authors also put such words on wrappers, so it is only a hint.
Furniture furniture_hint(const Snapshot& page, NodeIndex index);

}  // namespace skiff::observe
