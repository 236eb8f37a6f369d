#pragma once

#include "base/json.h"

namespace skiff::browser {

// DOM.setFileInputFiles' parameters with the files' `contents` added, since an engine can read no file.
Result<Json> with_file_contents(Json params);
// The same for the `data` of Input.dispatchDragEvent.
Result<Json> with_dragged_files(Json params);

}  // namespace skiff::browser
