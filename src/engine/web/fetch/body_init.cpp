#include "engine/web/fetch/body_init.h"

#include "engine/web/fetch/multipart.h"
#include "engine/web/streams/streams.h"
#include "engine/web/url/url_search_params.h"

namespace skiff::web {

Result<ExtractedBody> extract_body(BodyInit init) {
  if (auto* text = std::get_if<std::string>(&init))
    return ExtractedBody{share_bytes(std::move(*text)), "text/plain;charset=UTF-8"};
  if (auto* blob = std::get_if<Blob*>(&init)) return ExtractedBody{(*blob)->contents(), (*blob)->type()};
  if (auto* buffer = std::get_if<js::BufferSource>(&init))
    return ExtractedBody{share_bytes(std::string(buffer->bytes()))};
  if (auto* params = std::get_if<URLSearchParams*>(&init))
    return ExtractedBody{share_bytes((*params)->to_string()),
                         "application/x-www-form-urlencoded;charset=UTF-8"};
  if (auto* form = std::get_if<FormData*>(&init)) {
    MultipartBody multipart = encode_multipart(**form);
    return ExtractedBody{share_bytes(std::move(multipart.bytes)), std::move(multipart.content_type)};
  }
  const js::Local stream = std::get<js::ScriptObject>(init).object;
  if (streams::is_unusable(stream)) return fail(JsError::Type, "the stream is locked or has been read");
  return ExtractedBody{.stream = stream};
}

}  // namespace skiff::web
