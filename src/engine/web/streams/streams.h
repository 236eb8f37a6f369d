#pragma once

#include <functional>

#include "engine/js/to_js.h"

// What C++ does with a ReadableStream. streams.js has the implementation; a page can bend it by replacing
// built-in methods, so nothing that it returns is trusted.
namespace skiff::web::streams {

Result<js::Local> from_bytes(std::string_view bytes);
// `pull` returns a promise of `{bytes, isLast}`.
Result<js::Local> from_source(js::Local pull, js::Local cancel);

bool is_disturbed(js::Local stream);
// Disturbed or locked.
bool is_unusable(js::Local stream);
void error(js::Local stream, js::Local reason);
// Gives the bytes, or else the reason for failing. The stream keeps `owner` alive, so `on_done` may capture
// it raw.
using OnRead = std::function<void(std::optional<std::string> bytes, js::Local reason)>;
Result<void> read_all(js::Local stream, js::Wrappable& owner, OnRead on_done);
Result<std::pair<js::Local, js::Local>> tee(js::Local stream);
// A new stream that takes over this one's chunks.
Result<js::Local> proxy(js::Local stream);

// What streams.js needs from C++.
v8::Local<v8::Object> natives();

}  // namespace skiff::web::streams
