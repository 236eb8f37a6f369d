#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "url/encoding.h"

namespace skiff::url {

// https://url.spec.whatwg.org/#percent-encoded-bytes. Form also writes a space as "+".
enum class EncodeSet : uint8_t { C0Control, Fragment, Query, SpecialQuery, Path, Userinfo, Component, Form };

void append_percent_encoded(std::string& out, std::string_view bytes, EncodeSet set);
// https://url.spec.whatwg.org/#string-percent-encode-after-encoding
std::string percent_encode(std::string_view text, EncodeSet set, Encoding encoding = {});
// Gives bytes, which need not be UTF-8.
std::string percent_decode(std::string_view text);

// https://url.spec.whatwg.org/#application/x-www-form-urlencoded
using FormPairs = std::vector<std::pair<std::string, std::string>>;
FormPairs parse_form_urlencoded(std::string_view bytes);
std::string serialize_form_urlencoded(const FormPairs& pairs, Encoding encoding = {});

}  // namespace skiff::url
