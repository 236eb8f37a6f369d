#include "engine/web/file/blob.h"

#include "base/strings.h"
#include "engine/js/promise.h"
#include "engine/runtime/clock.h"
#include "engine/web/streams/streams.h"
#include "idl/file_property_bag.h"
#include "url/encoding.h"

namespace skiff::web {
namespace {

// https://w3c.github.io/FileAPI/#process-blob-parts
SharedBytes join_parts(const std::vector<BlobPart>& parts, const BlobPropertyBag& options) {
  if (parts.size() == 1 && std::holds_alternative<Blob*>(parts[0]))
    return std::get<Blob*>(parts[0])->contents();
  std::string bytes;
  for (const BlobPart& part : parts) {
    if (const auto* text = std::get_if<std::string>(&part))
      bytes +=
          options.endings == "native" ? replace_all(replace_all(*text, "\r\n", "\n"), "\r", "\n") : *text;
    else if (const auto* buffer = std::get_if<js::BufferSource>(&part))
      bytes += buffer->bytes();
    else
      bytes += *std::get<Blob*>(part)->contents();
  }
  return share_bytes(std::move(bytes));
}

}  // namespace

Blob::Blob(SharedBytes contents, std::string_view type) : contents_(std::move(contents)) {
  if (std::ranges::all_of(type, [](char c) { return c >= ' ' && c <= '~'; })) type_ = to_ascii_lower(type);
}

Blob* Blob::create(const std::optional<std::vector<BlobPart>>& parts, const BlobPropertyBag& options) {
  return js::make<Blob>(parts ? join_parts(*parts, options) : share_bytes(""), options.type);
}

Blob* Blob::slice(std::optional<int64_t> start, std::optional<int64_t> end,
                  const std::optional<std::string>& type) const {
  const auto length = static_cast<int64_t>(size());
  const auto resolve = [&](int64_t offset) {
    return std::clamp<int64_t>(offset < 0 ? length + offset : offset, 0, length);
  };
  const int64_t from = resolve(start.value_or(0));
  const int64_t to = std::max(from, resolve(end.value_or(length)));
  return js::make<Blob>(share_bytes(contents_->substr(from, to - from)), type.value_or(""));
}

Result<js::Local> Blob::stream() const { return streams::from_bytes(*contents_); }
js::Promise* Blob::text() const { return js::resolved_promise(url::decode_utf8_dropping_bom(*contents_)); }
js::Promise* Blob::array_buffer() const { return js::resolved_promise(js::to_array_buffer(*contents_)); }
js::Promise* Blob::bytes() const { return js::resolved_promise(js::to_uint8_array(*contents_)); }

File::File(SharedBytes contents, std::string_view type, std::string name,
           std::optional<int64_t> last_modified)
    : Blob(std::move(contents), type),
      name_(std::move(name)),
      last_modified_(last_modified.value_or(static_cast<int64_t>(runtime::page_wall_time_ms()))) {}

File* File::create(const std::vector<BlobPart>& parts, std::string name, const FilePropertyBag& options) {
  return js::make<File>(join_parts(parts, options), options.type, std::move(name), options.last_modified);
}

}  // namespace skiff::web
