#pragma once

#include "engine/web/layout/text/face.h"

// The installed fonts, from fontconfig's cache. Families are chosen here and not by fontconfig's rules, which
// answer every name with some font and take longer to read than a page takes to lay out.
namespace skiff::web::layout {

// Null if neither the family nor one with the same metrics is installed.
Face* find_face(std::string_view family, FaceStyle style);
// For `serif`, `monospace` and the like. Null for a keyword that is not one of those.
Face* find_generic_face(std::string_view keyword, FaceStyle style);
// Null if no font has the character.
Face* find_fallback_face(char32_t code_point, FaceStyle style);

}  // namespace skiff::web::layout
