// The bytes of a page.
#include "base/strings.h"
#include "base/unicode.h"
#include "engine/web/dom/document_fragment.h"
#include "engine/web/dom/element.h"
#include "engine/web/dom/element_factory.h"
#include "engine/web/html/parser/html_parser.h"
#include "engine/web/html/parser/serializer.h"
#include "engine_realm.h"
#include "target.h"

namespace skiff::fuzz {
namespace {

using namespace web;

// A script's text is what it writes, as long as scripts do not nest deeply.
class Writer final : public ParserClient {
 public:
  bool script_closed(Element& script) override {
    // A script in a template has another document, with no parser.
    HtmlParser* parser = HtmlParser::of(script.document());
    if (parser && ++scripts_ < 8) parser->write(replace_all(script.child_text(), "<\\/", "</"));
    return false;
  }
  void parsing_ended() override { has_ended = true; }
  bool will_load(std::string_view destination) const override { return false; }

  bool has_ended = false;

 private:
  int scripts_ = 0;
};

Result<std::string> parse(Document& document, const std::vector<std::string_view>& chunks,
                          const ParserOptions& options) {
  auto* writer = js::make<Writer>();
  HtmlParser& parser = *HtmlParser::create(document, writer, options);
  for (const std::string_view chunk : chunks) parser.append_bytes(chunk);
  parser.finish();
  TRY(require(writer->has_ended && document.document_element(), "any input makes a document"));
  return serialize_children(document, {.all = true});
}

Result<void> check_fragment(Document& document, const std::string& text) {
  constexpr auto contexts =
      std::to_array<std::string_view>({"div", "table", "tr", "select", "template", "textarea", "html",
                                       "frameset", "colgroup", "svg", "math"});
  const std::string_view name = contexts[text.size() % contexts.size()];
  const Atom space = name == "svg" ? ns::svg() : name == "math" ? ns::mathml() : ns::html();
  Element& context = *create_element(document, {Atom(name), space}, CreatedBy::Script);
  return require(is_valid_utf8(serialize_children(*parse_fragment(context, text, true))),
                 "a fragment is UTF-8");
}

Result<void> check(std::string_view input) {
  const EngineRealm realm;
  ParserOptions options{.scripting = input.size() % 3 != 0};
  if (input.size() % 2 == 0) options.transport_encoding = url::Encoding::utf8();
  Document& document = realm.new_document();
  const std::string whole = TRY(parse(document, {input}, options));
  TRY(require(is_valid_utf8(whole), "a document is UTF-8"));
  // This encoding blanks a page, but cannot take back the ASCII that was parsed before it was declared.
  if (document.encoding() == "replacement") return {};
  TRY(require_equal(whole, TRY(parse(realm.new_document(), chunks_of(input), options)),
                    "chunks parse as the whole does"));
  return check_fragment(realm.new_document(), decode_utf8(input));
}

}  // namespace

Target html_target() {
  return {
      check,
      {"<!DOCTYPE html PUBLIC \"a\" 'b'><title>a&amp;b</title><p class=a id='b'>c\r\n&notin;&#x1F600;<!-- d "
       "-->",
       "<b>1<p><a>2<i></b>3<a>4</p><nobr><table>5<tr><td><b>6<caption></table><li><dd></i>",
       "<svg viewbox=1><![CDATA[a]]><foreignobject><p></svg><math><mi><b><annotation-xml encoding=text/html>",
       "<template><tr><template shadowrootmode=open><col></template><div><template "
       "shadowrootmode=open><slot>",
       "<script><p><script>a<\\/script><!--<script></script>--></script><textarea>\n</textarea><plaintext>",
       "<template><script></script>",
       "<form><select><button><selectedcontent></button><optgroup><option selected>a<hr></select><input "
       "form=a>",
       "<meta charset=shift_jis>\x83\x41<frameset><frame></frameset><noframes>", "\xff\xfe<p>\xd8",
       "\x0e\x0f\x0e\x0f<meta charset=iso-2022-jp>a",
       "<?xml encoding='gb18030'?><meta http-equiv=content-type content='a;charset=iso-2022-jp'>\x1b$B!!"},
      "< > </ /> <!-- --> <!doctype <![CDATA[ ]]> & &# &amp ; = \" ' <html> <head> </head> <body> </body> "
      "<p> </p> "
      "<a> </a> <b> </b> <nobr> <div> </div> <table> </table> <tbody> <tr> </tr> <td> </td> <caption> "
      "<colgroup> "
      "<col> <select> </select> <option> <template> </template> <svg> </svg> <math> <desc> <mtext> <script> "
      "</script> <style> <noscript> <iframe> <frameset> <form> </form> <button> <object> <h1> <li> <ruby> "
      "<rt> "
      "<pre> </br> <image> <input> <details> <base> <link> <img> utf-16 euc-kr big5 euc-jp é"};
}

}  // namespace skiff::fuzz
