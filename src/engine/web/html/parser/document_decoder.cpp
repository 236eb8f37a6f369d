#include "engine/web/html/parser/document_decoder.h"

#include "base/strings.h"

namespace skiff::web::parsing {
namespace {

using url::Encoding;

// As in Chromium, the search goes on past this for as long as the head does.
constexpr size_t prescan_length = 1024;

// https://html.spec.whatwg.org/#algorithm-for-extracting-a-character-encoding-from-a-meta-element
std::optional<Encoding> encoding_in_content(std::string_view content) {
  constexpr std::string_view word = "charset";
  const std::string lowered = to_ascii_lower(content);
  std::string_view rest = lowered;
  do {
    const size_t found = rest.find(word);
    if (found == std::string_view::npos) return std::nullopt;
    rest = trim(rest.substr(found + word.size()));
  } while (!rest.starts_with('='));
  rest = trim(rest.substr(1));
  if (!rest.starts_with('"') && !rest.starts_with('\''))
    return Encoding::for_label(rest.substr(0, rest.find_first_of("; \t\n\f\r")));
  const size_t end = rest.find(rest.front(), 1);
  return end == std::string_view::npos ? std::nullopt : Encoding::for_label(rest.substr(1, end - 1));
}

// Text that was readable as ASCII cannot be UTF-16.
Encoding usable_when_declared(Encoding encoding) {
  if (encoding.is_utf16()) return Encoding::utf8();
  return encoding == Encoding::x_user_defined() ? Encoding::windows_1252() : encoding;
}

std::optional<Encoding> encoding_of_meta(const Token& meta) {
  if (const std::string* charset = meta.attribute("charset"_atom)) return Encoding::for_label(*charset);
  if (!equals_ignoring_case(meta.attribute_or_empty("http-equiv"_atom), "content-type")) return std::nullopt;
  return encoding_in_content(meta.attribute_or_empty("content"_atom));
}

// Whether the byte may read differently in some encoding. ISO-2022-JP acts on an escape, and refuses the two
// shifts.
bool depends_on_encoding(char byte) {
  return static_cast<uint8_t>(byte) >= 0x80 || byte == 0x1B || byte == 0x0E || byte == 0x0F;
}

}  // namespace

std::optional<Encoding> encoding_of_xml_declaration(std::string_view bytes) {
  if (!bytes.starts_with("<?xml")) return std::nullopt;
  const std::string_view declaration = bytes.substr(0, bytes.find('>'));
  const size_t quote = declaration.find_first_of("\"'", declaration.find("encoding"));
  if (quote == std::string_view::npos) return std::nullopt;
  const std::string_view rest = declaration.substr(quote + 1);
  return Encoding::for_label(rest.substr(0, rest.find(declaration[quote]))).transform(usable_when_declared);
}

std::string DocumentDecoder::decode(std::string_view bytes, bool is_last) {
  std::string text;
  if (decoder_) {
    decoder_->decode(bytes, is_last, text);
    return text;
  }
  bytes_ += bytes;
  const std::optional<Encoding> decided = decide(is_last);
  const std::string_view held = std::string_view(bytes_).substr(released_);
  if (decided) {
    encoding_ = *decided;
    decoder_ = url::Decoder::create(encoding_);
    decoder_->decode(held, is_last, text);
    std::string().swap(bytes_);
  } else if (!encoding_.is_utf16()) {
    text.assign(held.begin(), std::ranges::find_if(held, depends_on_encoding));
    released_ += text.size();
  }
  return text;
}

std::optional<Encoding> DocumentDecoder::decide(bool is_last) {
  if (const std::optional<Encoding> marked = Encoding::for_byte_order_mark(bytes_)) {
    released_ = marked->byte_order_mark().size();
    return marked;
  }
  if (!is_last && bytes_.size() < Encoding::utf8().byte_order_mark().size()) return std::nullopt;
  if (transport_ || !reads_meta_) return encoding_;
  if (const std::optional<Encoding> declared = scan_for_meta()) return usable_when_declared(*declared);
  if (!is_last && (!has_left_head_ || bytes_.size() < prescan_length)) return std::nullopt;
  return encoding_of_xml_declaration(bytes_).value_or(encoding_);
}

std::optional<Encoding> DocumentDecoder::scan_for_meta() {
  using enum Tag;
  constexpr TagSet head_tags = tags::head_content | TagSet{Noscript, Object};
  std::string_view rest = std::string_view(bytes_).substr(scanned_);
  Token token;
  while ((!has_left_head_ || scanned_ < prescan_length) && tokenizer_.next(rest, false, token)) {
    scanned_ = bytes_.size() - rest.size();
    if (token.is_start(Meta)) {
      if (const std::optional<Encoding> declared = encoding_of_meta(token)) return declared;
    }
    if (token.kind == Token::Kind::StartTag) {
      tokenizer_.set_state_for(token.tag, false);
      has_left_head_ |= !token.is_start(head_tags | TagSet{Html, Head});
    }
  }
  return std::nullopt;
}

}  // namespace skiff::web::parsing
