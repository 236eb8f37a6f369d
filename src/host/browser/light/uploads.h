#pragma once

#include "base/json.h"

namespace skiff::browser {

// DOM.setFileInputFiles' parameters with the files' `contents` added, since an engine can read no file.
Result<Json> with_file_contents(Json params);

}  // namespace skiff::browser
