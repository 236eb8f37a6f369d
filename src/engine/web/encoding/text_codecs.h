#pragma once

#include "engine/js/from_js.h"
#include "url/encoding.h"

namespace skiff::web {

struct TextDecodeOptions;
struct TextDecoderOptions;
struct TextEncoderEncodeIntoResult;

// https://encoding.spec.whatwg.org/#interface-textdecoder
class TextDecoder final : public js::Wrappable {
  SKIFF_INTERFACE(TextDecoder);

 public:
  TextDecoder(url::Encoding encoding, const TextDecoderOptions& options);
  static Result<TextDecoder*> create(std::string_view label, const TextDecoderOptions& options);

  std::string encoding() const;
  bool fatal() const { return fatal_; }
  bool ignore_bom() const { return ignore_bom_; }
  Result<std::string> decode(const std::optional<js::BufferSource>& input, const TextDecodeOptions& options);

 private:
  url::Encoding encoding_;
  // Null between streams.
  std::unique_ptr<url::Decoder> decoder_;
  bool fatal_;
  bool ignore_bom_;
  bool expects_bom_ = false;
};

// https://encoding.spec.whatwg.org/#interface-textencoder
class TextEncoder final : public js::Wrappable {
  SKIFF_INTERFACE(TextEncoder);

 public:
  static TextEncoder* create() { return js::make<TextEncoder>(); }

  static std::string_view encoding() { return "utf-8"; }
  static js::Local encode(std::string_view input) { return js::to_uint8_array(input); }
  static TextEncoderEncodeIntoResult encode_into(std::string_view source,
                                                 const js::BufferSource& destination);
};

}  // namespace skiff::web
