#include "host/browser/light/downloads.h"

#include <fcntl.h>
#include <unistd.h>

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

constexpr io::Milliseconds progress_interval = 250;

// Removes what is left under this name, however the download ends.
struct PartialFile {
  explicit PartialFile(std::string name) : path(std::move(name)) {}
  PartialFile(const PartialFile&) = delete;
  PartialFile& operator=(const PartialFile&) = delete;
  ~PartialFile() { unlink(path.c_str()); }

  std::string path;
};

// A page chooses the name, so it must replace no file and make no hidden one.
Result<std::string> move_to_free_name(const std::string& from, const std::string& folder, std::string name) {
  if (name.starts_with('.')) name.front() = '_';
  const size_t extension = std::min(name.rfind('.'), name.size());
  std::string path = concat(folder, '/', name);
  for (int number = 1; io::exists(path); ++number)
    path = concat(folder, '/', name.substr(0, extension), " (", number, ')', name.substr(extension));
  if (rename(from.c_str(), path.c_str()) != 0) return io::system_failure(concat("cannot write ", path));
  return path;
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

void Downloads::forget_rule_of(const std::string& owner) {
  std::erase_if(rules_, [&](const Rule& rule) { return rule.owner == owner; });
}

bool Downloads::cancel(const std::string& id) {
  const auto found = cancellations_.find(id);
  if (found != cancellations_.end()) found->second.resolve();
  return found != cancellations_.end();
}

bool Downloads::wants(const net::Response& response) const {
  if (rules_.empty() || response.status != 200) return false;
  if (starts_with_ignoring_case(net::combined_header(response.headers, "Content-Disposition"), "attachment"))
    return true;
  const auto type =
      url::MimeType::extract(from_latin1(net::combined_header(response.headers, "Content-Type")));
  if (!type || type->is_xml() || type->is_json() || type->is_javascript() || type->is_image()) return false;
  return type->type() != "text" || type->essence() == "text/csv";
}

void Downloads::begin(const std::string& frame, const std::string& url, net::Response& response,
                      std::string_view link_name) {
  if (rules_.empty()) return;
  const std::string id = to_ascii_lower(io::random_hex(16));
  const std::string name = suggested_file_name(net::combined_header(response.headers, "Content-Disposition"),
                                               url::Url::parse(url).value_or(url::Url()), link_name);
  Transfer transfer{id, frame};
  if (!net::find_header(response.headers, "Content-Encoding"))
    transfer.total_bytes =
        parse_integer(net::combined_header(response.headers, "Content-Length")).value_or(0);
  cancellations_.emplace(id, transfer.cancelled);
  const Rule rule = rules_.back();
  on_event(frame, "downloadWillBegin",
           {{"frameId", frame}, {"guid", id}, {"url", url}, {"suggestedFilename", name}});
  jobs_.start(run(std::move(transfer), rule, rule.names_by_id ? id : name, std::move(response.body)));
}

Task<> Downloads::run(Transfer transfer, Rule rule, std::string name, std::unique_ptr<net::Body> body) {
  if (rule.folder.empty()) co_return report(transfer, "canceled");
  report(transfer, "inProgress");
  const Result<std::string> path =
      co_await io::unless(transfer.cancelled, {{}, "it was cancelled"}, save(transfer, rule, name, *body));
  if (!path) log::warn("http", "a download failed: " + net::describe(path.error()));
  if (path) transfer.total_bytes = transfer.received_bytes;
  report(transfer, path ? "completed" : "canceled", path.value_or(""));
}

Task<Result<std::string>> Downloads::save(Transfer& transfer, const Rule& rule, const std::string& name,
                                          net::Body& body) {
  CO_UNWRAP(io::make_private_folders(rule.folder));
  // Programs that watch the folder know Chromium's ending for an unfinished file.
  const PartialFile partial(concat(rule.folder, '/', transfer.id, ".crdownload"));
  const io::Fd file(open(partial.path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file) co_return io::system_failure(concat("cannot write in ", rule.folder));
  for (io::Deadline next_report(progress_interval);;) {
    const std::string part = CO_TRY(body.read());
    if (part.empty()) co_return move_to_free_name(partial.path, rule.folder, name);
    CO_UNWRAP(io::write_all(file.get(), part));
    transfer.received_bytes += std::ssize(part);
    if (!next_report.has_passed()) continue;
    next_report = io::Deadline(progress_interval);
    report(transfer, "inProgress");
  }
}

void Downloads::report(const Transfer& transfer, std::string_view state, const std::string& path) const {
  Json progress{{"guid", transfer.id},
                {"totalBytes", transfer.total_bytes},
                {"receivedBytes", transfer.received_bytes},
                {"state", state}};
  if (!path.empty()) progress.set("filePath", path);
  on_event(transfer.frame, "downloadProgress", std::move(progress));
}

}  // namespace skiff::browser
