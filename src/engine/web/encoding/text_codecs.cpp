#include "engine/web/encoding/text_codecs.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "idl/text_decode_options.h"
#include "idl/text_decoder_options.h"
#include "idl/text_encoder_encode_into_result.h"

namespace skiff::web {

TextDecoder::TextDecoder(url::Encoding encoding, const TextDecoderOptions& options)
    : encoding_(encoding), fatal_(options.fatal), ignore_bom_(options.ignore_bom) {}

Result<TextDecoder*> TextDecoder::create(std::string_view label, const TextDecoderOptions& options) {
  const std::optional<url::Encoding> encoding = url::Encoding::for_label(label);
  if (!encoding || encoding == url::Encoding::replacement())
    return fail(JsError::Range, concat('"', label, "\" is not an encoding that can be decoded"));
  return js::make<TextDecoder>(*encoding, options);
}

std::string TextDecoder::encoding() const { return to_ascii_lower(encoding_.name()); }

Result<std::string> TextDecoder::decode(const std::optional<js::BufferSource>& input,
                                        const TextDecodeOptions& options) {
  if (!decoder_) {
    decoder_ = url::Decoder::create(encoding_);
    expects_bom_ = !ignore_bom_ && !encoding_.byte_order_mark().empty();
  }
  std::string text;
  decoder_->decode(input ? input->bytes() : "", !options.stream, text);
  const bool has_failed = fatal_ && decoder_->saw_error();
  if (has_failed || !options.stream) decoder_.reset();
  if (has_failed) return fail(JsError::Type, concat("the data is not valid ", encoding()));

  const std::string_view mark = url::Encoding::utf8().byte_order_mark();
  if (!text.empty() && std::exchange(expects_bom_, false) && text.starts_with(mark))
    text.erase(0, mark.size());
  return text;
}

TextEncoderEncodeIntoResult TextEncoder::encode_into(std::string_view source,
                                                     const js::BufferSource& destination) {
  const std::span<char> room = destination.writable_bytes();
  const std::string_view fitting = truncate_utf8(source, room.size());
  std::ranges::copy(fitting, room.begin());
  return {.read = utf16_length(fitting), .written = fitting.size()};
}

}  // namespace skiff::web
