#pragma once

#include <deque>

#include "engine/web/html/parser/html_parser.h"
#include "engine/web/html/scripting/script_loader.h"

namespace skiff::web {

// Decides when each of a document's scripts runs. https://html.spec.whatwg.org/#script-processing-model
class ScriptRunner final : public ParserClient {
 public:
  enum class Timing : uint8_t { BlockingParser, AfterParsing, InOrder, WhenReady };

  explicit ScriptRunner(Document& document);
  static ScriptRunner& of(Document& document);

  void add(ScriptLoader& script, Timing timing);
  void script_became_ready(ScriptLoader& script);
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

  js::Member<Element> current_script;

 private:
  void continue_later();
  void run_parser_scripts();
  void run_and_release(ScriptLoader& script);

  js::Member<Document> document_;
  js::Member<ScriptLoader> blocking_parser_;
  std::deque<js::Member<ScriptLoader>> after_parsing_;
  std::deque<js::Member<ScriptLoader>> in_order_;
  std::vector<js::Member<ScriptLoader>> when_ready_;
  int blocking_styles_ = 0;
  bool is_running_deferred_ = false;
};

Element* current_script(Document& document);

}  // namespace skiff::web
