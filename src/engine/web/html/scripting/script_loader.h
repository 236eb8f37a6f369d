#pragma once

#include <optional>
#include "engine/web/dom/element.h"
#include "url/url.h"

namespace skiff::web {

class ModuleScript;
struct FetchRequest;
struct WholeResponse;

// The supplement of an HTML or SVG script element. https://html.spec.whatwg.org/#script-processing-model
class ScriptLoader final : public js::Cell {
 public:
  explicit ScriptLoader(Element& element) : element_(&element) {}
  static ScriptLoader& of(Element& script) { return script.supplement<ScriptLoader>(); }
  static bool is_script(const Element& element) {
    return element.local_name() == "script"_atom && (element.is_html_element() || element.ns() == ns::svg());
  }

  Element& element() const { return *element_; }
  void note_creator(CreatedBy creator);
  bool is_async() const { return forces_async_ || attribute("async"_atom); }
  void stop_forcing_async() { forces_async_ = false; }
  void copy_state_to(Element& copy) const { of(copy).has_started_ = has_started_; }
  // For one that the fragment parser made, which would otherwise never run.
  void run_when_inserted() { has_started_ = is_parser_inserted_ = false; }

  // https://html.spec.whatwg.org/#prepare-the-script-element
  void prepare();
  // After it was connected, or given text or an address.
  void did_change();
  bool is_ready() const { return is_ready_; }
  // https://html.spec.whatwg.org/#execute-the-script-element
  void execute();

  void Trace(js::Visitor* visitor) const override;

 private:
  enum class Type : uint8_t { Classic, Module, ImportMap };

  std::optional<Type> read_type() const;
  bool is_for_window_load() const;
  FetchRequest make_request(url::Url url) const;
  bool start_fetching(std::string_view src, bool is_parser_inserted);
  void take_classic_response(const WholeResponse& response);
  void take_module(ModuleScript* module);
  void mark_ready();
  void schedule(bool is_parser_inserted);
  void run();

  const std::string* attribute(Atom name) const { return element_->attribute(name); }
  const std::string* address() const;
  Document& document() const { return element_->document(); }

  js::Member<Element> element_;
  js::Member<Document> prepared_in_;
  js::Member<ModuleScript> module_;
  // Of a classic script or an import map, until it has run; absent if it failed to load.
  std::optional<std::string> source_;
  std::optional<url::Url> source_url_;
  int line_offset_ = 0;
  int column_offset_ = 0;
  Type type_ = Type::Classic;
  bool is_parser_inserted_ = false;
  bool forces_async_ = true;
  bool has_started_ = false;
  bool is_ready_ = false;
  bool is_external_ = false;
  bool has_muted_errors_ = false;
};

}  // namespace skiff::web
