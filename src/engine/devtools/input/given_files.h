#pragma once

#include "base/json.h"
#include "engine/web/file/file_list.h"

namespace skiff::devtools {

// A tab can read no file, so beside a command's `files` the host puts their `contents`.
Result<web::FileList*> given_files(const Json& holder);

}  // namespace skiff::devtools
