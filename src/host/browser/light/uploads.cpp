#include "host/browser/light/uploads.h"

#include <sys/stat.h>

#include "base/strings.h"
#include "host/io/files.h"
#include "host/net/file_url.h"

namespace skiff::browser {

Result<Json> with_file_contents(Json params) {
  // As base64 they must fit in one message.
  constexpr int64_t max_total_bytes = 256U << 20U;
  Json contents = Json::array();
  Json names = Json::array();
  int64_t total = 0;
  for (const Json& file : params["files"].items()) {
    const std::string& path = file.string();
    struct stat facts{};
    if (stat(path.c_str(), &facts) != 0 || !S_ISREG(facts.st_mode))
      return fail(concat("there is no file at ", path));
    total += facts.st_size;
    if (total > max_total_bytes) return fail("the light engine takes at most 256 MiB of files at once");
    const std::string name = path.substr(path.rfind('/') + 1);
    Json entry{{"name", name}, {"type", net::type_of_file(name)}, {"lastModified", facts.st_mtime * 1000}};
    entry.set("data", base64_encode(TRY(io::read_file(path))));
    contents.push(std::move(entry));
    names.push(name);
  }
  // Where the files lie is none of the page's business.
  params.set("files", std::move(names));
  params.set("contents", std::move(contents));
  return params;
}

Result<Json> with_dragged_files(Json params) {
  params.set("data", TRY(with_file_contents(params.take("data"))));
  return params;
}

}  // namespace skiff::browser
