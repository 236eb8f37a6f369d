#include <unicode/ucnv.h>

#include "base/unicode.h"
#include "url/encoding.h"
#include "url/legacy_encodings.h"

namespace skiff::url {
namespace {

// https://encoding.spec.whatwg.org/#utf-8-decoder
class Utf8Decoder final : public Decoder {
 public:
  void decode(std::string_view bytes, bool is_last, std::string& text) override {
    while (!sequence_.empty() && !bytes.empty()) {
      if (step(bytes.front(), text)) bytes.remove_prefix(1);
    }
    // Nearly all input is valid up to its last sequence, and can be copied.
    size_t whole = bytes.size();
    while (whole > 0 && bytes.size() - whole < 3 && is_continuation_byte(bytes[whole - 1])) --whole;
    if (whole > 0 && static_cast<uint8_t>(bytes[whole - 1]) >= 0xC0) --whole;
    if (is_valid_utf8(bytes.substr(0, whole))) {
      text += bytes.substr(0, whole);
      bytes.remove_prefix(whole);
    }
    while (!bytes.empty()) {
      if (step(bytes.front(), text)) bytes.remove_prefix(1);
    }
    if (is_last && !sequence_.empty()) reject_sequence(text);
  }

 private:
  // False if the byte must be read again.
  bool step(char character, std::string& text) {
    const auto byte = static_cast<uint8_t>(character);
    if (sequence_.empty()) {
      if (byte < 0x80)
        text += character;
      else if (byte < 0xC2 || byte > 0xF4)
        append_error(text);
      else
        sequence_ += character;
      return true;
    }
    const auto lead = static_cast<uint8_t>(sequence_[0]);
    if (!is_continuation_byte(character) || (sequence_.size() == 1 && !may_follow(lead, byte))) {
      reject_sequence(text);
      return false;
    }
    sequence_ += character;
    if (sequence_.size() == static_cast<size_t>(std::countl_one(lead))) text += std::exchange(sequence_, {});
    return true;
  }

  // Rules out overlong forms, surrogates and what lies past U+10FFFF.
  static bool may_follow(uint8_t lead, uint8_t second) {
    switch (lead) {
      case 0xE0: return second >= 0xA0;
      case 0xED: return second <= 0x9F;
      case 0xF0: return second >= 0x90;
      case 0xF4: return second <= 0x8F;
      default: return true;
    }
  }

  void reject_sequence(std::string& text) {
    sequence_.clear();
    append_error(text);
  }

  std::string sequence_;
};

// https://encoding.spec.whatwg.org/#shared-utf-16-decoder
class Utf16Decoder final : public Decoder {
 public:
  explicit Utf16Decoder(bool is_big_endian) : is_big_endian_(is_big_endian) {}

  void decode(std::string_view bytes, bool is_last, std::string& text) override {
    for (const char character : bytes) {
      const char32_t byte = static_cast<uint8_t>(character);
      if (const auto first = std::exchange(first_byte_, std::nullopt))
        append_unit(is_big_endian_ ? (*first << 8U) | byte : (byte << 8U) | *first, text);
      else
        first_byte_ = byte;
    }
    if (!is_last || (!first_byte_ && !lead_)) return;
    first_byte_.reset();
    lead_ = 0;
    append_error(text);
  }

 private:
  void append_unit(char32_t unit, std::string& text) {
    if (const char32_t lead = std::exchange(lead_, 0)) {
      if (U16_IS_TRAIL(unit)) return append_code_point(text, U16_GET_SUPPLEMENTARY(lead, unit));
      append_error(text);
    }
    if (U16_IS_LEAD(unit))
      lead_ = unit;
    else if (U16_IS_TRAIL(unit))
      append_error(text);
    else
      append_code_point(text, unit);
  }

  bool is_big_endian_;
  std::optional<char32_t> first_byte_;
  char32_t lead_ = 0;
};

class SingleByteDecoder final : public Decoder {
 public:
  explicit SingleByteDecoder(Encoding encoding) : encoding_(encoding) {}

  void decode(std::string_view bytes, bool is_last, std::string& text) override {
    if (is_ascii(bytes)) {
      text += bytes;
      return;
    }
    if (!table_) table_ = high_bytes_of(encoding_);
    for (const char character : bytes) {
      const auto byte = static_cast<uint8_t>(character);
      if (byte < 0x80)
        text += character;
      else if ((*table_)[byte - 0x80] == replacement_character)
        append_error(text);
      else
        append_code_point(text, (*table_)[byte - 0x80]);
    }
  }

 private:
  Encoding encoding_;
  std::optional<HighBytes> table_;
};

class ReplacementDecoder final : public Decoder {
 public:
  void decode(std::string_view bytes, bool is_last, std::string& text) override {
    if (!bytes.empty() && !saw_error()) append_error(text);
  }
};

class MultiByteDecoder final : public Decoder {
 public:
  explicit MultiByteDecoder(Encoding encoding) : converter_(open_converter(superset_of(encoding))) {}

  void decode(std::string_view bytes, bool is_last, std::string& text) override {
    const char* source = bytes.empty() ? "" : bytes.data();
    const char* end = source + bytes.size();
    UErrorCode status = U_ZERO_ERROR;
    do {
      std::array<char16_t, 1024> units;
      char16_t* target = units.data();
      status = U_ZERO_ERROR;
      ucnv_toUnicode(converter_.get(), &target, units.data() + units.size(), &source, end, nullptr,
                     static_cast<UBool>(is_last), &status);
      append_text(text, from_utf16({units.data(), target}));
      if (U_FAILURE(status) && status != U_BUFFER_OVERFLOW_ERROR) append_error(text);
    } while (U_FAILURE(status) && status != U_ILLEGAL_ARGUMENT_ERROR);
  }

 private:
  // These two decode more than they encode.
  static const char* superset_of(Encoding encoding) {
    if (encoding.name() == "GBK") return "gb18030";
    return encoding.name() == "Big5" ? "big5-hkscs" : encoding.icu_name();
  }

  Converter converter_;
};

}  // namespace

std::unique_ptr<Decoder> Decoder::create(Encoding encoding) {
  if (encoding == Encoding::utf8()) return std::make_unique<Utf8Decoder>();
  if (encoding.is_utf16()) return std::make_unique<Utf16Decoder>(encoding == Encoding::utf16be());
  if (encoding == Encoding::replacement()) return std::make_unique<ReplacementDecoder>();
  if (is_multi_byte(encoding)) return std::make_unique<MultiByteDecoder>(encoding);
  return std::make_unique<SingleByteDecoder>(encoding);
}

void Decoder::append_error(std::string& text) {
  saw_error_ = true;
  append_code_point(text, replacement_character);
}

std::string decode(std::string_view bytes, Encoding fallback) {
  const std::optional<Encoding> marked = Encoding::for_byte_order_mark(bytes);
  if (marked) bytes.remove_prefix(marked->byte_order_mark().size());
  std::string text;
  text.reserve(bytes.size());
  Decoder::create(marked.value_or(fallback))->decode(bytes, true, text);
  return text;
}

std::string decode_utf8_dropping_bom(std::string_view bytes) {
  const std::string_view mark = Encoding::utf8().byte_order_mark();
  return decode_utf8(bytes.starts_with(mark) ? bytes.substr(mark.size()) : bytes);
}

}  // namespace skiff::url
