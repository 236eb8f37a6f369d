#include "host/browser/light/downloads.h"

#include <fcntl.h>

#include "base/strings.h"
#include "base/unicode.h"
#include "host/io/fd.h"
#include "host/io/files.h"
#include "host/io/log.h"
#include "url/mime_type.h"
#include "url/percent_encoding.h"

namespace skiff::browser {
namespace {

constexpr size_t max_name_bytes = 200;

Task<Result<int64_t>> write_body(const std::string& path, net::Body& body) {
  CO_UNWRAP(io::make_private_folders(io::parent_folder(path)));
  const io::Fd file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file) co_return io::system_failure(concat("cannot write ", path));
  for (int64_t total = 0;;) {
    const std::string part = CO_TRY(body.read());
    if (part.empty()) co_return total;
    CO_UNWRAP(io::write_all(file.get(), part));
    total += std::ssize(part);
  }
}

}  // namespace

std::string suggested_file_name(std::string_view content_disposition, const url::Url& url,
                                std::string_view link_name) {
  // Its parameters are written as a MIME type's are.
  const std::string_view parameters =
      content_disposition.substr(std::min(content_disposition.find(';'), content_disposition.size()));
  const url::MimeType parsed =
      url::MimeType::parse(concat("a/b", from_latin1(parameters))).value_or(url::MimeType("a/b"));
  std::string name = to_latin1(parsed.parameter("filename").value_or(""));
  if (const auto encoded = parsed.parameter("filename*"))
    name = url::percent_decode(encoded->substr(encoded->rfind('\'') + 1));
  if (name.empty()) name = link_name;
  if (name.empty() && url.is_http())
    name = url::percent_decode(url.pathname().substr(url.pathname().rfind('/') + 1));
  name = is_valid_utf8(name) ? name : from_latin1(name);
  std::ranges::replace_if(name, [](unsigned char c) { return c < ' ' || c == '/' || c == '\\'; }, '_');
  return is_one_of(name, {"", ".", ".."}) ? "download" : std::string(truncate_utf8(name, max_name_bytes));
}

void Downloads::save_in(std::string folder, EventHandler on_event) {
  folder_ = std::move(folder);
  on_event_ = std::move(on_event);
}

bool Downloads::wants(const net::Response& response) const {
  if (folder_.empty() || response.status != 200) return false;
  if (starts_with_ignoring_case(net::combined_header(response.headers, "Content-Disposition"), "attachment"))
    return true;
  const auto type =
      url::MimeType::extract(from_latin1(net::combined_header(response.headers, "Content-Type")));
  if (!type || type->is_xml() || type->is_json() || type->is_javascript() || type->is_image()) return false;
  return type->type() != "text" || type->essence() == "text/csv";
}

void Downloads::begin(const std::string& frame, const std::string& url, net::Response& response,
                      std::string_view link_name) {
  if (folder_.empty()) return;
  const std::string id = to_ascii_lower(io::random_hex(16));
  const std::string name = suggested_file_name(net::combined_header(response.headers, "Content-Disposition"),
                                               url::Url::parse(url).value_or(url::Url()), link_name);
  on_event_("Browser.downloadWillBegin",
            {{"frameId", frame}, {"guid", id}, {"url", url}, {"suggestedFilename", name}});
  jobs_.start(run(id, std::move(response.body)));
}

Task<> Downloads::run(std::string id, std::unique_ptr<net::Body> body) {
  const std::string path = concat(folder_, "/", id);
  const Result<int64_t> bytes = co_await write_body(path, *body);
  if (!bytes) {
    log::warn("http", "a download failed: " + net::describe(bytes.error()));
    io::remove_tree(path);
  }
  on_event_("Browser.downloadProgress", {{"guid", id},
                                         {"totalBytes", bytes.value_or(0)},
                                         {"receivedBytes", bytes.value_or(0)},
                                         {"state", bytes ? "completed" : "canceled"}});
}

}  // namespace skiff::browser
