#include "host/net/content_coding.h"

#define ZLIB_CONST
#include <brotli/decode.h>
#include <zlib.h>
#include <zstd.h>

#include "base/strings.h"

namespace skiff::net {
namespace {

constexpr size_t part_bytes = 64U << 10U;
constexpr size_t max_codings = 4;

class DecodedBody : public Body {
 public:
  DecodedBody(std::unique_ptr<Body> source, std::string_view coding)
      : source_(std::move(source)), coding_(coding) {}
  DecodedBody(const DecodedBody&) = delete;
  DecodedBody& operator=(const DecodedBody&) = delete;

  Task<Result<std::string>> read() final {
    std::string output;
    while (output.empty()) {
      if (unread_.empty() && !may_have_output_) {
        input_ = CO_TRY(source_->read());
        unread_ = input_;
        if (input_.empty() && state_ == State::Unfinished)
          co_return fail(cause::truncated, concat("the ", coding_, " stream ended early"));
        if (input_.empty()) break;
      }
      output = CO_UNWRAP(decode_some());
    }
    co_return output;
  }

 protected:
  enum class State : uint8_t { Unstarted, Unfinished, Finished, Corrupt };

  // Takes from the front of `input` and fills the front of `space`, shortening both.
  virtual State decode(std::string_view& input, std::span<char>& space) = 0;
  bool is_finished() const { return state_ == State::Finished; }

 private:
  Result<std::string> decode_some() {
    std::string output(part_bytes, '\0');
    std::span<char> space(output);
    state_ = decode(unread_, space);
    if (state_ == State::Corrupt) return fail(cause::bad_encoding, concat("the body is not valid ", coding_));
    may_have_output_ = space.empty() && state_ == State::Unfinished;
    output.resize(output.size() - space.size());
    return output;
  }

  std::unique_ptr<Body> source_;
  std::string coding_;
  std::string input_;
  std::string_view unread_;
  State state_ = State::Unstarted;
  bool may_have_output_ = false;
};

class ZlibBody final : public DecodedBody {
 public:
  using DecodedBody::DecodedBody;
  ~ZlibBody() override { inflateEnd(&stream_); }

 private:
  // Servers send "deflate" both with and without its zlib header, so the first byte decides.
  void start(unsigned char first) {
    const bool has_header = first == 0x1F || ((first & 0x0FU) == Z_DEFLATED && first >> 4U <= 7);
    inflateInit2(&stream_, has_header ? MAX_WBITS + 32 : -MAX_WBITS);
  }

  State decode(std::string_view& input, std::span<char>& space) override {
    if (is_finished()) {
      // Browsers ignore whatever follows the stream.
      input = {};
      return State::Finished;
    }
    if (!stream_.state) start(input.front());
    stream_.next_in = reinterpret_cast<const Bytef*>(input.data());
    stream_.avail_in = input.size();
    stream_.next_out = reinterpret_cast<Bytef*>(space.data());
    stream_.avail_out = space.size();
    const int status = inflate(&stream_, Z_NO_FLUSH);
    input.remove_prefix(input.size() - stream_.avail_in);
    space = space.last(stream_.avail_out);
    if (status == Z_STREAM_END) return State::Finished;
    return status == Z_OK || status == Z_BUF_ERROR ? State::Unfinished : State::Corrupt;
  }

  z_stream stream_{};
};

class BrotliBody final : public DecodedBody {
 public:
  using DecodedBody::DecodedBody;
  ~BrotliBody() override { BrotliDecoderDestroyInstance(decoder_); }

 private:
  State decode(std::string_view& input, std::span<char>& space) override {
    const auto* next_in = reinterpret_cast<const uint8_t*>(input.data());
    auto* next_out = reinterpret_cast<uint8_t*>(space.data());
    size_t input_left = input.size();
    size_t space_left = space.size();
    const auto status =
        BrotliDecoderDecompressStream(decoder_, &input_left, &next_in, &space_left, &next_out, nullptr);
    space = space.last(space_left);
    const bool finished = status == BROTLI_DECODER_RESULT_SUCCESS;
    input.remove_prefix(input.size() - (finished ? 0 : input_left));
    if (finished) return State::Finished;
    return status == BROTLI_DECODER_RESULT_ERROR ? State::Corrupt : State::Unfinished;
  }

  BrotliDecoderState* decoder_ = BrotliDecoderCreateInstance(nullptr, nullptr, nullptr);
};

class ZstdBody final : public DecodedBody {
 public:
  using DecodedBody::DecodedBody;
  ~ZstdBody() override { ZSTD_freeDCtx(decoder_); }

 private:
  State decode(std::string_view& input, std::span<char>& space) override {
    ZSTD_inBuffer in{input.data(), input.size(), 0};
    ZSTD_outBuffer out{space.data(), space.size(), 0};
    const size_t status = ZSTD_decompressStream(decoder_, &out, &in);
    input.remove_prefix(in.pos);
    space = space.subspan(out.pos);
    if (ZSTD_isError(status)) return State::Corrupt;
    return status == 0 ? State::Finished : State::Unfinished;
  }

  ZSTD_DCtx* decoder_ = ZSTD_createDCtx();
};

class LimitedBody final : public Body {
 public:
  LimitedBody(std::unique_ptr<Body> source, int64_t max_bytes)
      : source_(std::move(source)), max_bytes_(max_bytes) {}

  Task<Result<std::string>> read() override {
    std::string part = CO_TRY(source_->read());
    total_ += std::ssize(part);
    if (total_ > max_bytes_)
      co_return fail(cause::too_large, concat("the response is over the limit of ", max_bytes_, " bytes"));
    co_return part;
  }

 private:
  std::unique_ptr<Body> source_;
  int64_t max_bytes_;
  int64_t total_ = 0;
};

}  // namespace

std::unique_ptr<Body> decode_content(std::unique_ptr<Body> body, std::string_view codings,
                                     int64_t max_bytes) {
  std::vector<std::string_view> applied = split(codings, ',');
  std::ranges::reverse(applied);
  applied.resize(std::min(applied.size(), max_codings));
  for (const std::string_view name : applied) {
    // An unknown coding, such as a misplaced "utf-8", leaves the bytes alone.
    const std::string coding = to_ascii_lower(trim(name));
    if (is_one_of(coding, {"gzip", "x-gzip", "deflate"}))
      body = std::make_unique<ZlibBody>(std::move(body), coding);
    else if (coding == "br")
      body = std::make_unique<BrotliBody>(std::move(body), coding);
    else if (coding == "zstd")
      body = std::make_unique<ZstdBody>(std::move(body), coding);
  }
  if (max_bytes <= 0) return body;
  return std::make_unique<LimitedBody>(std::move(body), max_bytes);
}

}  // namespace skiff::net
