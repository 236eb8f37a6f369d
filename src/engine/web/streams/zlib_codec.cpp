#include "engine/web/streams/zlib_codec.h"

#include "base/strings.h"
#include "engine/js/errors.h"

namespace skiff::web::streams {
namespace {

constexpr size_t max_chunk_bytes = size_t{1} << 30U;
constexpr int default_memory_level = 8;

// zlib takes the format as an offset to the window's size.
int window_bits(std::string_view format) {
  if (format == "gzip") return MAX_WBITS + 16;
  return format == "deflate-raw" ? -MAX_WBITS : MAX_WBITS;
}

}  // namespace

ZlibCodec::ZlibCodec(std::string_view format, bool compresses) : compresses_(compresses) {
  if (compresses)
    deflateInit2(&stream_, Z_DEFAULT_COMPRESSION, Z_DEFLATED, window_bits(format), default_memory_level,
                 Z_DEFAULT_STRATEGY);
  else
    inflateInit2(&stream_, window_bits(format));
}

ZlibCodec::~ZlibCodec() { compresses_ ? deflateEnd(&stream_) : inflateEnd(&stream_); }

Result<std::string> ZlibCodec::process(std::string_view input, bool is_last) {
  if (stream_.avail_in > 0) return fail(JsError::Type, "more data follows the end of the compressed data");
  if (input.size() > max_chunk_bytes) return fail(JsError::Range, "the chunk is too large");
  stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(input.data()));
  stream_.avail_in = input.size();
  std::string output;
  for (bool is_full = true; is_full && !has_ended_; is_full = stream_.avail_out == 0) {
    std::array<char, 16384> buffer;
    stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream_.avail_out = buffer.size();
    const int status =
        compresses_ ? deflate(&stream_, is_last ? Z_FINISH : Z_NO_FLUSH) : inflate(&stream_, Z_NO_FLUSH);
    has_ended_ = status == Z_STREAM_END;
    if (status != Z_OK && status != Z_BUF_ERROR && !has_ended_)
      return fail(JsError::Type,
                  concat("the compressed data is not valid: ", stream_.msg ? stream_.msg : zError(status)));
    output.append(buffer.data(), buffer.size() - stream_.avail_out);
    if (output.size() > max_chunk_bytes) return fail(JsError::Range, "the chunk decompresses to too much");
  }
  if (is_last && !has_ended_) return fail(JsError::Type, "the compressed data is cut short");
  return output;
}

}  // namespace skiff::web::streams
