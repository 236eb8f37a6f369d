#include "host/net/cache.h"

#include <openssl/sha.h>

#include "base/json.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "host/io/files.h"
#include "host/io/log.h"
#include "host/net/date.h"
#include "host/net/transport.h"

namespace skiff::net {
namespace {

constexpr int format_version = 1;
constexpr size_t max_entry_bytes = 32U << 20U;
constexpr std::string_view entry_extension = ".skiff-cache";

std::string digest(std::string_view text) {
  std::string bytes(SHA256_DIGEST_LENGTH, '\0');
  SHA256(reinterpret_cast<const unsigned char*>(text.data()), text.size(),
         reinterpret_cast<unsigned char*>(bytes.data()));
  return replace_all(base64_encode(bytes), "/", "_");
}

// A Cache-Control directive's argument, which may be empty.
std::optional<std::string> directive(const Headers& headers, std::string_view name) {
  const std::string all = to_ascii_lower(combined_header(headers, "Cache-Control"));
  for (const std::string_view item : split(all, ',')) {
    const size_t equals = item.find('=');
    if (trim(item.substr(0, equals)) != name) continue;
    return equals == std::string_view::npos ? "" : replace_all(trim(item.substr(equals + 1)), "\"", "");
  }
  return std::nullopt;
}

// What a later request must share with the one that was answered. Sessions share the folder, so credentials
// count too unless the response is public.
std::string variant_of(const Headers& request, const Headers& response) {
  std::string names = combined_header(response, "Vary");
  if (!directive(response, "public")) names += ",Cookie,Authorization";
  std::string values;
  for (const std::string_view name : split(names, ',')) values += combined_header(request, trim(name)) + '\n';
  return digest(values);
}

double seconds_in(std::string_view text) { return static_cast<double>(parse_integer(text).value_or(0)); }

// Stored as one line of JSON and then the decoded body.
struct Entry {
  static std::optional<Entry> load(const std::string& path) {
    const std::string bytes = io::read_file(path).value_or("");
    const size_t newline = bytes.find('\n');
    const Json head = Json::parse(std::string_view(bytes).substr(0, newline)).value_or(Json());
    if (newline == std::string::npos || head["version"].integer() != format_version) return std::nullopt;
    Entry entry{static_cast<int>(head["status"].integer()),
                {},
                head["variant"].string(),
                head["stored"].number(),
                bytes.substr(newline + 1)};
    for (const Json& pair : head["headers"].items())
      entry.headers.emplace_back(to_latin1(pair.at(0).string()), to_latin1(pair.at(1).string()));
    return entry;
  }

  void save(const std::string& path) const {
    Json pairs = Json::array();
    for (const auto& [name, value] : headers)
      if (!equals_ignoring_case(name, "Set-Cookie"))
        pairs.push(Json::Array{from_latin1(name), from_latin1(value)});
    const Json head{{"version", format_version},
                    {"status", status},
                    {"variant", variant},
                    {"stored", stored},
                    {"headers", std::move(pairs)}};
    const auto written = io::write_file(path, concat(head.dump(), "\n", body), io::FileAccess::OwnerOnly);
    if (!written) log::warn("cache", written.error().message);
  }

  double lifetime() const {
    if (directive(headers, "no-cache")) return 0;
    if (const auto max_age = directive(headers, "max-age")) return seconds_in(*max_age);
    const UnixTime date = parse_date(combined_header(headers, "Date")).value_or(stored);
    if (const auto expires = find_header(headers, "Expires")) return parse_date(*expires).value_or(0) - date;
    return (date - parse_date(combined_header(headers, "Last-Modified")).value_or(date)) / 10;
  }

  bool is_fresh() const {
    return current_time() - stored + seconds_in(combined_header(headers, "Age")) < lifetime();
  }

  bool is_worth_storing() const {
    const bool can_validate = find_header(headers, "ETag") || find_header(headers, "Last-Modified");
    return (status == 200 || status == 301 || status == 308) && !directive(headers, "no-store") &&
           !combined_header(headers, "Vary").contains('*') && (can_validate || is_fresh());
  }

  void add_validators(Headers& request) const {
    if (const auto tag = find_header(headers, "ETag"))
      request.emplace_back("If-None-Match", std::string(*tag));
    if (const auto date = find_header(headers, "Last-Modified"))
      request.emplace_back("If-Modified-Since", std::string(*date));
  }

  void refresh(Headers newer) {
    remove_header(newer, "Content-Length");
    remove_header(headers, "Age");
    for (const Header& header : newer) remove_header(headers, header.name);
    headers.insert(headers.end(), newer.begin(), newer.end());
    stored = current_time();
  }

  Response into_response(bool is_validated) && {
    return {.status = status,
            .status_text = std::string(reason_phrase(status)),
            .headers = std::move(headers),
            .protocol = "http/1.1",
            .body = body_from(std::move(body)),
            .is_from_cache = !is_validated};
  }

  int status = 0;
  Headers headers;
  std::string variant;
  UnixTime stored = 0;
  std::string body;
};

// Saves an entry once its whole body has been read.
class RecordingBody final : public Body {
 public:
  RecordingBody(std::unique_ptr<Body> source, Entry entry, std::string path)
      : source_(std::move(source)), entry_(std::move(entry)), path_(std::move(path)) {}

  Task<Result<std::string>> read() override {
    std::string part = CO_TRY(source_->read());
    if (entry_ && part.empty()) entry_->save(path_);
    if (entry_) entry_->body += part;
    if (entry_ && (part.empty() || entry_->body.size() > max_entry_bytes)) entry_.reset();
    co_return part;
  }

 private:
  std::unique_ptr<Body> source_;
  std::optional<Entry> entry_;
  std::string path_;
};

bool bypasses_cache(const Request& request, std::string_view mode) {
  const auto is_conditional = [](const Header& header) {
    return starts_with_ignoring_case(header.name, "If-") || equals_ignoring_case(header.name, "Range");
  };
  // Others share the cache, and must not get what one client's password or trust has let in.
  return request.credentials || request.ignores_certificate_errors || request.method != "GET" ||
         mode == "no-store" || directive(request.headers, "no-store") ||
         std::ranges::any_of(request.headers, is_conditional);
}

}  // namespace

std::string Cache::path_for(const Request& request) const {
  return concat(folder_, "/", digest(request.url.href_without_fragment()), entry_extension);
}

// Listing the folder is slow, so the limit is soft: it is enforced after each tenth of it.
void Cache::trim_folder() {
  if (entry_limit_ == 0 || writes_++ % ((entry_limit_ / 10) + 1) != 0) return;
  std::vector<std::string> entries = io::files_by_age(folder_);
  std::erase_if(entries, [](const std::string& path) { return !path.ends_with(entry_extension); });
  for (int64_t i = 0; i <= std::ssize(entries) - entry_limit_; ++i) io::remove_tree(entries[i]);
}

void Cache::clear() const {
  for (const std::string& path : io::files_by_age(folder_))
    if (path.ends_with(entry_extension)) io::remove_tree(path);
}

Task<Result<Response>> Cache::send(Transport& transport, Request request, std::string mode) {
  const std::string path = path_for(request);
  if (!is_one_of(request.method, {"GET", "HEAD", "OPTIONS"})) io::remove_tree(path);
  if (bypasses_cache(request, mode)) co_return co_await transport.send(std::move(request));

  const Headers asked = request.headers;
  std::optional<Entry> entry = mode == "reload" ? std::nullopt : Entry::load(path);
  if (entry && entry->variant != variant_of(asked, entry->headers)) entry.reset();
  if (entry) {
    const bool must_validate = mode == "no-cache" || directive(asked, "no-cache");
    if (is_one_of(mode, {"force-cache", "only-if-cached"}) || (!must_validate && entry->is_fresh()))
      co_return std::move(*entry).into_response(/*is_validated=*/false);
    entry->add_validators(request.headers);
  }
  if (mode == "only-if-cached") co_return fail(cause::other, "the response is not in the cache");

  Response response = CO_TRY(transport.send(std::move(request)));
  if (entry && response.status == 304) {
    entry->refresh(std::move(response.headers));
    entry->save(path);
    co_return std::move(*entry).into_response(/*is_validated=*/true);
  }
  Entry fresh{response.status, response.headers, variant_of(asked, response.headers), current_time()};
  if (fresh.is_worth_storing()) {
    trim_folder();
    response.body = std::make_unique<RecordingBody>(std::move(response.body), std::move(fresh), path);
  } else if (entry) {
    io::remove_tree(path);
  }
  co_return response;
}

}  // namespace skiff::net
