#pragma once

#include <array>
#include <memory>

#include "url/encoding.h"

struct UConverter;

// What the decoder and the encoder share.
namespace skiff::url {

struct CloseConverter {
  void operator()(UConverter* converter) const;
};
using Converter = std::unique_ptr<UConverter, CloseConverter>;

// A converter that stops at errors. Null if ICU lacks it.
Converter open_converter(const char* icu_name);

bool is_multi_byte(Encoding encoding);

// The code points of bytes 0x80 to 0xFF in a single-byte encoding; U+FFFD where there is none.
using HighBytes = std::array<char16_t, 128>;
HighBytes high_bytes_of(Encoding encoding);

}  // namespace skiff::url
