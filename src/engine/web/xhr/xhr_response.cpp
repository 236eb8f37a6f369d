#include "engine/web/xhr/xhr_response.h"

#include "base/strings.h"
#include "engine/web/dom/document.h"
#include "engine/web/file/blob.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/parser/document_decoder.h"
#include "engine/web/html/parser/html_parser.h"
#include "engine/web/xml/xml_parser.h"

namespace skiff::web {

XhrResponse::XhrResponse(ResponseHead head, const std::optional<url::MimeType>& override_type)
    : head_(std::move(head)) {
  type_ = head_.headers.mime_type().value_or(type_);
  encoding_ =
      override_type && override_type->parameter("charset") ? override_type->encoding() : type_.encoding();
  type_ = override_type.value_or(type_);
}

size_t XhrResponse::expected_length() const {
  // The header counts bytes before decompression.
  if (head_.headers.contains("Content-Encoding")) return 0;
  return std::max<int64_t>(parse_integer(head_.headers.get("Content-Length").value_or("")).value_or(0), 0);
}

void XhrResponse::append(std::string_view bytes) {
  bytes_ += bytes;
  text_.clear();
}

url::Encoding XhrResponse::encoding(bool reads_xml_declaration) const {
  std::optional<url::Encoding> encoding = url::Encoding::for_byte_order_mark(bytes_);
  if (!encoding) encoding = encoding_;
  if (!encoding && reads_xml_declaration && type_.is_xml())
    encoding = parsing::encoding_of_xml_declaration(bytes_);
  return encoding.value_or(url::Encoding::utf8());
}

js::Local XhrResponse::text(bool is_whole, bool is_default_type) {
  if (text_.empty() || is_whole != is_text_whole_) {
    const url::Encoding chosen = encoding(is_default_type);
    const size_t start = bytes_.starts_with(chosen.byte_order_mark()) ? chosen.byte_order_mark().size() : 0;
    std::string text;
    url::Decoder::create(chosen)->decode(std::string_view(bytes_).substr(start), is_whole, text);
    text_.set(js::to_js(text));
    is_text_whole_ = is_whole;
  }
  return text_.get();
}

// https://xhr.spec.whatwg.org/#document-response
Document* XhrResponse::document(GlobalScope& global, bool allow_html) {
  if (document_ || is_error() || !(type_.is_xml() || (allow_html && type_.is_html()))) return document_;
  Document* document =
      type_.is_html() ? js::make<Document>(global, Document::Kind::Html) : js::make<XMLDocument>(global);
  document->set_url(head_.url);
  document->set_origin(global.origin());
  document->set_content_type(type_.essence());
  if (type_.is_html()) {
    HtmlParser& parser = *HtmlParser::create(
        *document, nullptr,
        {.transport_encoding = encoding_, .fallback_encoding = url::Encoding::utf8(), .scripting = false});
    parser.append_bytes(bytes_);
    parser.finish();
  } else {
    document->set_encoding(std::string(encoding(true).name()));
    if (!parse_xml_document(*document, url::decode(bytes_, encoding(true)))) return nullptr;
  }
  return document_ = document;
}

js::Local XhrResponse::object(std::string_view type) {
  if (is_error()) return js::to_js(nullptr);
  if (!object_.empty()) return object_.get();
  if (type == "arraybuffer")
    object_.set(js::to_array_buffer(bytes_));
  else if (type == "blob")
    object_.set(js::to_js(js::make<Blob>(share_bytes(bytes_), type_.serialize())));
  else
    object_.set(parse_json());
  return object_.get();
}

js::Local XhrResponse::parse_json() const {
  const v8::TryCatch ignored(js::isolate());
  return v8::JSON::Parse(js::current_context(), js::to_js_string(url::decode_utf8_dropping_bom(bytes_)))
      .FromMaybe(js::to_js(nullptr));
}

void XhrResponse::Trace(js::Visitor* visitor) const { js::trace(visitor, text_, object_, document_); }

}  // namespace skiff::web
