#pragma once

#include "engine/js/to_js.h"
#include "engine/web/fetch/fetch_request.h"

namespace skiff::web {

class Document;
class GlobalScope;

// What an XMLHttpRequest has received, in the forms that script can ask for. Made empty, it is a network
// error. https://xhr.spec.whatwg.org/#response-body
class XhrResponse final : public js::Cell {
 public:
  XhrResponse() = default;
  XhrResponse(ResponseHead head, const std::optional<url::MimeType>& override_type);

  const ResponseHead& head() const { return head_; }
  bool is_error() const { return head_.type == ResponseType::Error; }
  size_t received_length() const { return bytes_.size(); }
  // 0 if unknown.
  size_t expected_length() const;
  void append(std::string_view bytes);

  // `is_whole` says that no more will come. The default type may take its encoding from an XML declaration.
  js::Local text(bool is_whole, bool is_default_type);
  Document* document(GlobalScope& global, bool allow_html);
  // For the types "arraybuffer", "blob" and "json".
  js::Local object(std::string_view type);

  void Trace(js::Visitor* visitor) const override;

 private:
  url::Encoding encoding(bool reads_xml_declaration) const;
  js::Local parse_json() const;

  ResponseHead head_{.type = ResponseType::Error, .status = 0};
  url::MimeType type_{"text/xml"};
  std::optional<url::Encoding> encoding_;
  std::string bytes_;
  // Pages read responseText many times over.
  js::Value text_;
  bool is_text_whole_ = false;
  js::Value object_;
  js::Member<Document> document_;
};

}  // namespace skiff::web
