#pragma once

#include <optional>

#include "engine/web/html/elements/html_element.h"
#include "url/url.h"

namespace skiff::web {

class ModuleScript;
struct FetchRequest;
struct WholeResponse;

// https://html.spec.whatwg.org/#the-script-element
class HTMLScriptElement final : public HTMLElement {
  SKIFF_INTERFACE(HTMLScriptElement);

 public:
  explicit HTMLScriptElement(const ElementInit& init);

  bool async() const { return forces_async_ || has_attribute("async"_atom); }
  void set_async(bool value);
  std::string text() const { return child_text(); }
  void set_text(std::string text) { replace_all_with_text(std::move(text)); }
  static bool supports(std::string_view type);

  // https://html.spec.whatwg.org/#prepare-the-script-element
  void prepare();
  // For one that the fragment parser made, which would otherwise never run.
  void run_when_inserted() { has_started_ = is_parser_inserted_ = false; }
  bool is_ready() const { return is_ready_; }
  // https://html.spec.whatwg.org/#execute-the-script-element
  void execute();

  void post_connection() override;
  void children_changed(const ChildrenChange& change) override;
  void attribute_changed(Atom name, const std::string* old_value, const std::string* value) override;
  void cloned(Node& copy, bool subtree) const override;
  void Trace(js::Visitor* visitor) const override;

 private:
  enum class Type : uint8_t { Classic, Module, ImportMap };

  std::optional<Type> read_type() const;
  bool is_for_window_load() const;
  FetchRequest make_request(url::Url url) const;
  bool start_fetching(std::string_view src);
  void take_classic_response(const WholeResponse& response);
  void take_module(ModuleScript* module);
  void mark_ready();
  void schedule(bool is_parser_inserted);
  void run();

  js::Member<Document> prepared_in_;
  js::Member<ModuleScript> module_;
  // Of a classic script or an import map, until it has run; absent if it failed to load.
  std::optional<std::string> source_;
  std::optional<url::Url> source_url_;
  int line_offset_ = 0;
  Type type_ = Type::Classic;
  bool is_parser_inserted_;
  bool forces_async_;
  bool has_started_;
  bool is_ready_ = false;
  bool is_external_ = false;
  bool has_muted_errors_ = false;
};

}  // namespace skiff::web
