#pragma once

#include <variant>

#include "engine/js/script_library.h"
#include "engine/web/file/blob.h"

namespace skiff::web {

class FormData;
class URLSearchParams;

// The ScriptObject is a ReadableStream.
using BodyInit =
    std::variant<js::ScriptObject, Blob*, js::BufferSource, FormData*, URLSearchParams*, std::string>;

// Bytes, or else a stream.
struct ExtractedBody {
  SharedBytes bytes;
  std::string type;
  js::Local stream;
};

// https://fetch.spec.whatwg.org/#concept-bodyinit-extract
Result<ExtractedBody> extract_body(BodyInit init);

}  // namespace skiff::web
