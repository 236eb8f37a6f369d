#include "engine/devtools/input/given_files.h"

#include "base/strings.h"

namespace skiff::devtools {

Result<web::FileList*> given_files(const Json& holder) {
  const Json::Array& contents = holder["contents"].items();
  if (contents.size() != holder["files"].items().size()) return fail("The files could not be read");
  auto* files = js::make<web::FileList>();
  for (const Json& file : contents)
    files->add(*js::make<web::File>(web::share_bytes(base64_decode(file["data"].string()).value_or("")),
                                    file["type"].string(), file["name"].string(),
                                    file["lastModified"].integer()));
  return files;
}

}  // namespace skiff::devtools
