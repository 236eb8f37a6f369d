#pragma once

#include "host/net/message.h"

namespace skiff::net {

inline constexpr const char* accepted_codings = "gzip, deflate, br, zstd";

// Undoes a Content-Encoding in bounded steps, and fails past `max_bytes` of output (0 is no limit). libcurl's
// own decoding is not used because this build of it lacks Brotli.
std::unique_ptr<Body> decode_content(std::unique_ptr<Body> body, std::string_view codings, int64_t max_bytes);

}  // namespace skiff::net
