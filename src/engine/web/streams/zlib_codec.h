#pragma once

#include <zlib.h>

#include <string>

#include "base/result.h"

namespace skiff::web::streams {

// https://compression.spec.whatwg.org/#supported-formats
class ZlibCodec {
 public:
  // `format` is "gzip", "deflate" or "deflate-raw".
  ZlibCodec(std::string_view format, bool compresses);
  ~ZlibCodec();
  ZlibCodec(const ZlibCodec&) = delete;
  ZlibCodec& operator=(const ZlibCodec&) = delete;

  // Input past the end of the compressed data fails the next call, so that this one's output is not lost.
  Result<std::string> process(std::string_view input, bool is_last);

 private:
  z_stream stream_{};
  bool compresses_;
  bool has_ended_ = false;
};

}  // namespace skiff::web::streams
