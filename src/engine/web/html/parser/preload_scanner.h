#pragma once

#include "engine/web/html/parser/input_stream.h"
#include "engine/web/html/parser/tokenizer.h"
#include "url/url.h"

namespace skiff::web {
class Document;
class ParserClient;
}  // namespace skiff::web

namespace skiff::web::parsing {

// Reads ahead of a blocked parser, and starts the requests that it will make.
// https://html.spec.whatwg.org/#speculative-html-parsing
class PreloadScanner {
 public:
  void scan(std::string_view text, Document& document, const ParserClient& client);

 private:
  void visit_start_tag(const Token& token, Document& document, const ParserClient& client);

  InputBuffer input_;
  Tokenizer tokenizer_;
  std::optional<url::Url> base_url_;
  int inert_templates_ = 0;
  bool has_met_policy_ = false;
};

}  // namespace skiff::web::parsing
