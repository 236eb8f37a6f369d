// Files travel as bytes, so the page gets what was checked, also in a browser on another machine.
#include <sys/stat.h>

#include "base/strings.h"
#include "host/io/files.h"
#include "host/net/file_url.h"
#include "host/tools/governed/governed_tool.h"

namespace skiff::tools::governed {
namespace {

using driver::Element;

constexpr size_t byte_limit = 5000000;
constexpr int64_t max_files = 5;

class FileList {
 public:
  Result<void> add(const std::string& name, const std::string& type, std::string_view content) {
    bytes += content.size();
    if (bytes >= byte_limit) return too_large();
    files.push({{"name", name},
                {"type", type.empty() ? std::string(net::type_of_file(name)) : type},
                {"data", base64_encode(content)}});
    return {};
  }

  Result<void> add_path(const std::string& path) {
    struct stat facts{};
    if (!path.starts_with('/') || path.contains('\0') || stat(path.c_str(), &facts) != 0 ||
        !S_ISREG(facts.st_mode))
      return fail(driver::invalid_params, concat("'", path, "' is not the absolute path of a regular file"));
    if (static_cast<size_t>(facts.st_size) >= byte_limit) return too_large();
    const Result<std::string> content = io::read_file(path);
    if (!content) return fail(driver::invalid_params, content.error().message);
    return add(path.substr(path.rfind('/') + 1), "", *content);
  }

  Result<void> add_inline(const Json& file) {
    const std::optional<std::string> content = base64_decode(file["data_base64"].string());
    if (!content) return fail(driver::invalid_params, "'data_base64' is not base64");
    return add(file["name"].string(), file["media_type"].string(), *content);
  }

  Json files;
  size_t bytes = 0;

 private:
  static std::unexpected<Error> too_large() {
    return fail(driver::invalid_params, "the files together must be under 5000000 bytes");
  }
};

Result<void> add_image(Call& call, FileList& list) {
  for (const Slot* slot : call.workspace.open_slots())
    if (slot->image.handle == call.arguments["source_image"].string())
      return list.add("screenshot.png", "", slot->image.png);
  return refusal("stale_view");
}

Task<Result<void>> upload(Call& call) {
  CO_TRY(call.enter(Write));
  FileList list;
  for (const Json& path : call.arguments["paths"].items()) CO_UNWRAP(list.add_path(path.string()));
  for (const Json& file : call.arguments["files"].items()) CO_UNWRAP(list.add_inline(file));
  if (call.arguments.contains("source_image")) CO_UNWRAP(add_image(call, list));
  CO_TRY(deliver_files(call, list.files));
  call.envelope.facts.set("uploaded_count", list.files.items().size()).set("uploaded_bytes", list.bytes);
  co_return {};
}

}  // namespace

Task<Result<void>> deliver_files(Call& call, Json files) {
  const size_t count = files.items().size();
  const std::string counted = concat(count, count == 1 ? " file" : " files");
  call.measures.set("count", count);
  call.tab->note_input();
  if (names_subject(call.arguments)) {
    const Subject subject = CO_TRY(call.subject(call.arguments));
    CO_TRY(call.aim(subject, driver::Purpose::Upload));
    if (count > 1 && !CO_TRY(subject.element.ask("takesManyFiles")).boolean())
      co_return refusal("upload_refused", "That input takes one file.");
    call.dispatch();
    CO_UNWRAP(driver::tolerate_effects(co_await subject.element.ask("chooseFiles", {std::move(files)})));
    call.succeed(Effect::Applied, concat("Put ", counted, " into ", call.describe(subject)));
    co_return {};
  }
  const driver::Point point = CO_TRY(call.point());
  const Element under = CO_TRY(Element::at(*call.tab, point.x, point.y));
  call.dispatch();
  const Result<Json> taken = co_await under.ask("dropFiles", {std::move(files), point.x, point.y});
  CO_UNWRAP(driver::tolerate_effects(taken));
  if (taken && !taken->boolean())
    co_return refusal("upload_refused", "Nothing at that point takes dropped files.");
  call.succeed(Effect::Applied, "Dropped " + counted);
  co_return {};
}

GovernedTool upload_tool() {
  const Shape file = Shape::object({{"name", Shape::text(1, 255).required()},
                                    {"data_base64", Shape::text().required()},
                                    {"media_type", Shape::text(1, 255)}});
  return declare(
      {"browser_upload", "Upload files",
       "Put files into a file input, or drop them at a point. Together they are under 5,000,000 bytes.",
       acts},
      Settles | TakesSubject | TakesPoint,
      {{"paths", Shape::list(Shape::text(1, 4096), 1, max_files).about("Absolute.")},
       {"files", Shape::list(file, 1, max_files)},
       {"source_image", handle_shape().about("A screenshot's image_ handle.")}},
      {"paths | files | source_image", "target | selector | view x y"}, upload);
}

}  // namespace skiff::tools::governed
