#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace skiff::url {

// https://encoding.spec.whatwg.org/#encodings. The default is UTF-8.
class Encoding {
 public:
  constexpr Encoding() = default;
  static constexpr Encoding utf8() { return Encoding(0); }
  static constexpr Encoding utf16be() { return Encoding(1); }
  static constexpr Encoding utf16le() { return Encoding(2); }
  static constexpr Encoding replacement() { return Encoding(3); }
  static constexpr Encoding x_user_defined() { return Encoding(4); }
  static constexpr Encoding windows_1252() { return Encoding(5); }

  // https://encoding.spec.whatwg.org/#concept-encoding-get
  static std::optional<Encoding> for_label(std::string_view label);
  // https://encoding.spec.whatwg.org/#bom-sniff
  static std::optional<Encoding> for_byte_order_mark(std::string_view bytes);

  // As document.characterSet spells it: "UTF-8", "windows-1252", "Shift_JIS".
  std::string_view name() const;
  // Empty for encodings that have none.
  std::string_view byte_order_mark() const;
  bool is_utf16() const { return *this == utf16be() || *this == utf16le(); }
  // https://encoding.spec.whatwg.org/#get-an-output-encoding
  Encoding for_output() const { return is_utf16() || *this == replacement() ? utf8() : *this; }
  // The nearest of ICU's converters; null where we need none.
  const char* icu_name() const;

  bool operator==(const Encoding&) const = default;

 private:
  constexpr explicit Encoding(uint8_t index) : index_(index) {}

  uint8_t index_ = 0;
};

// Turns a stream of bytes into UTF-8. Malformed input becomes U+FFFD; a byte order mark is ordinary text.
class Decoder {
 public:
  static std::unique_ptr<Decoder> create(Encoding encoding);
  virtual ~Decoder() = default;

  // Appends to `text`. An unfinished sequence waits for the next call, unless these bytes are the last.
  virtual void decode(std::string_view bytes, bool is_last, std::string& text) = 0;
  bool saw_error() const { return saw_error_; }

 protected:
  void append_error(std::string& text);

 private:
  bool saw_error_ = false;
};

// A byte order mark overrides `fallback`. https://encoding.spec.whatwg.org/#decode
std::string decode(std::string_view bytes, Encoding fallback = {});
// https://encoding.spec.whatwg.org/#utf-8-decode
std::string decode_utf8_dropping_bom(std::string_view bytes);

// What the encoding lacks becomes "&#N;". https://encoding.spec.whatwg.org/#encode
std::string encode(std::string_view text, Encoding encoding);
// Gives runs of encoded bytes and the code points that the encoding lacks, in order.
void encode(std::string_view text, Encoding encoding, const std::function<void(std::string_view)>& on_bytes,
            const std::function<void(char32_t)>& on_unmappable);

}  // namespace skiff::url
