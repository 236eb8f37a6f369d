#include "base/strings.h"
#include "base/unicode.h"
#include "engine/devtools/evaluation.h"
#include "engine/devtools/session.h"
#include "engine/page/page.h"
#include "engine/web/file/blob.h"
#include "url/mime_type.h"

namespace skiff::devtools {
namespace {

constexpr int64_t default_read_bytes = 10 << 20;

// The host answers for the streams that it holds itself, which are response bodies.
class IoDomain final : public Domain {
 public:
  using Domain::Domain;

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    return dispatch(
        method, command,
        {{"read", &IoDomain::read}, {"close", &IoDomain::close}, {"resolveBlob", &IoDomain::resolve_blob}});
  }

 private:
  Result<Streams::Stream*> stream_of(const Command& command) {
    const auto found = session_.streams.by_handle.find(TRY(command.string("handle")));
    if (found == session_.streams.by_handle.end()) return fail(CdpError::BadValue, "Invalid stream handle");
    return &found->second;
  }

  Outcome read(const Command& command) {
    auto& [bytes, kind, position] = *TRY(stream_of(command));
    const int64_t size = command.params["size"].integer(default_read_bytes);
    if (size <= 0) return fail(CdpError::BadValue, "Invalid max read size");
    if (const int64_t offset = command.params["offset"].integer(-1); offset >= 0) position = offset;
    position = std::min(position, bytes->size());
    size_t end = std::min(position + size, bytes->size());
    while (kind == Streams::Kind::Text && end < bytes->size() && is_continuation_byte((*bytes)[end])) ++end;
    const std::string_view part = std::string_view(*bytes).substr(position, end - position);
    position = end;
    const bool is_text = part.empty() || (kind == Streams::Kind::Text && is_valid_utf8(part));
    // As in Chromium, and clients count on it: but for a blob's, the last bytes come before the end.
    const bool is_blob = command.params["handle"].string().starts_with("blob:");
    return Json{{"base64Encoded", !is_text},
                {"data", is_text ? std::string(part) : base64_encode(part)},
                {"eof", is_blob ? end == bytes->size() : part.empty()}};
  }

  Outcome close(const Command& command) {
    TRY(stream_of(command));
    session_.streams.by_handle.erase(command.params["handle"].string());
    return {};
  }

  Outcome resolve_blob(const Command& command) {
    const auto* blob =
        js::unwrap_as<web::Blob>(TRY(find_held(session_, TRY(command.string("objectId")))).value);
    if (!blob) return fail("Object id doesn't reference a Blob");
    const url::MimeType type = url::MimeType::parse(blob->type()).value_or(url::MimeType("a/b"));
    const bool is_text = type.type() == "text" || type.is_json() || type.is_xml();
    const std::string uuid = to_ascii_lower(page::make_token());
    session_.streams.by_handle["blob:" + uuid] = {blob->contents(), Streams::Kind{is_text}};
    return Json{{"uuid", uuid}};
  }
};

}  // namespace

std::unique_ptr<Domain> make_io_domain(Session& session) { return std::make_unique<IoDomain>(session); }

}  // namespace skiff::devtools
