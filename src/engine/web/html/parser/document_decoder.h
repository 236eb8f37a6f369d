#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine/web/html/parser/tokenizer.h"
#include "url/encoding.h"

namespace skiff::web::parsing {

// https://html.spec.whatwg.org/#concept-get-xml-encoding-when-sniffing
std::optional<url::Encoding> encoding_of_xml_declaration(std::string_view bytes);

// Finds a document's encoding while decoding it. ASCII passes through meanwhile, so that a slow server's
// first bytes need not wait. https://html.spec.whatwg.org/#determining-the-character-encoding
class DocumentDecoder {
 public:
  DocumentDecoder(std::optional<url::Encoding> transport, url::Encoding fallback, bool reads_meta)
      : transport_(transport), encoding_(transport.value_or(fallback)), reads_meta_(reads_meta) {}

  std::string decode(std::string_view bytes, bool is_last);
  // The best guess so far.
  url::Encoding encoding() const { return encoding_; }

 private:
  std::optional<url::Encoding> decide(bool is_last);
  std::optional<url::Encoding> scan_for_meta();

  std::optional<url::Encoding> transport_;
  url::Encoding encoding_;
  bool reads_meta_;
  std::unique_ptr<url::Decoder> decoder_;

  // Until the decision: all bytes, and how many of them have been passed on and scanned.
  std::string bytes_;
  size_t released_ = 0;
  size_t scanned_ = 0;
  Tokenizer tokenizer_;
  bool has_left_head_ = false;
};

}  // namespace skiff::web::parsing
