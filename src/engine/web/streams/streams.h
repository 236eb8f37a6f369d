#pragma once

#include "engine/js/to_js.h"

// What C++ does with a ReadableStream. streams.js has the implementation.
namespace skiff::web::streams {

Result<js::Local> from_bytes(std::string_view bytes);
// `pull` returns a promise of `[Uint8Array, isLast]`.
Result<js::Local> from_source(js::Local pull, js::Local cancel);

bool is_disturbed(js::Local stream);
// Disturbed or locked.
bool is_unusable(js::Local stream);
void error(js::Local stream, js::Local reason);
// A promise of one Uint8Array.
Result<js::Local> read_all(js::Local stream);
Result<std::pair<js::Local, js::Local>> tee(js::Local stream);
// A new stream that takes over this one's chunks.
Result<js::Local> proxy(js::Local stream);

// What streams.js needs from C++.
v8::Local<v8::Object> natives();

}  // namespace skiff::web::streams
