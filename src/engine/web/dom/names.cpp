#include "engine/web/dom/names.h"

namespace skiff::web {

std::string QualifiedName::to_string() const {
  return prefix.empty() ? local.string() : prefix.string().append(":").append(local.view());
}

bool QualifiedName::has_text(std::string_view qualified_name) const {
  return prefix.empty() ? local.view() == qualified_name : to_string() == qualified_name;
}

}  // namespace skiff::web
