#pragma once

#include "engine/js/script_library.h"
#include "engine/web/geometry/dom_point.h"
#include "idl/dom_matrix_init.h"

namespace skiff::web {

inline Result<js::Local> matrix_transform(DOMPointReadOnly& point, const DOMMatrixInit& matrix) {
  return js::call_script_export("matrices.js", "transformedPoint", point, matrix);
}

}  // namespace skiff::web
