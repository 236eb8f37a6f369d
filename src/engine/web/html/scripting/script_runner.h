#pragma once

#include <deque>

#include "engine/web/html/parser/html_parser.h"
#include "engine/web/html/scripting/html_script_element.h"

namespace skiff::web {

// Decides when each of a document's scripts runs. https://html.spec.whatwg.org/#script-processing-model
class ScriptRunner final : public ParserClient {
 public:
  enum class Timing : uint8_t { BlockingParser, AfterParsing, InOrder, WhenReady };

  explicit ScriptRunner(Document& document);
  static ScriptRunner& of(Document& document);

  void add(HTMLScriptElement& script, Timing timing);
  void script_became_ready(HTMLScriptElement& script);
  // The parser that they belonged to has been aborted.
  void drop_parser_scripts();

  // A style sheet that the parser found holds its later scripts back. Each begin needs one end.
  void begin_blocking_style() { ++blocking_styles_; }
  void end_blocking_style();
  bool must_wait_for_styles() const;

  bool script_closed(Element& script) override;
  void parsing_ended() override;
  bool will_load(std::string_view destination) const override;
  void Trace(js::Visitor* visitor) const override;

  js::Member<HTMLScriptElement> current_script;

 private:
  void continue_later();
  void run_parser_scripts();
  void run_and_release(HTMLScriptElement& script);

  js::Member<Document> document_;
  js::Member<HTMLScriptElement> blocking_parser_;
  std::deque<js::Member<HTMLScriptElement>> after_parsing_;
  std::deque<js::Member<HTMLScriptElement>> in_order_;
  std::vector<js::Member<HTMLScriptElement>> when_ready_;
  int blocking_styles_ = 0;
  bool is_running_deferred_ = false;
};

HTMLScriptElement* current_script(Document& document);

}  // namespace skiff::web
