#pragma once

#include <optional>

#include "engine/js/heap.h"
#include "engine/web/html/navigate.h"

namespace skiff::web {

// A document's progress from "loading" to its load event. https://html.spec.whatwg.org/#the-end
class DocumentLoad final : public js::Cell {
 public:
  explicit DocumentLoad(Document& document);
  static DocumentLoad& of(Document& document);

  // A document that never began to load is complete.
  std::string_view ready_state() const;
  bool has_loaded_content() const { return stage_ >= Stage::ContentLoaded; }
  bool is_completely_loaded() const { return stage_ == Stage::Loaded; }

  bool is_unloading() const { return is_unloading_; }

  void begin();
  void parsing_ended();
  void deferred_scripts_ran();
  // Stops parsing, and completes without the load event.
  void abort();
  // Fires beforeunload, and tells whether a listener wants the user asked.
  bool objects_to_unloading();
  // Fires pagehide and unload.
  void unload();

  // Each call of the first needs one of the second.
  void delay_load_event() { ++load_delays_; }
  void release_load_event();

  void refresh_after_load(double delay_ms, NavigationRequest request);

  void Trace(js::Visitor* visitor) const override;

  std::string referrer;
  std::optional<std::string> last_modified_header;
  // When each stage was reached, in the global's time; 0 until then.
  struct Timing {
    double response_start = 0;
    double response_end = 0;
    double dom_interactive = 0;
    double content_loaded_start = 0;
    double content_loaded_end = 0;
    double load_start = 0;
    double load_end = 0;
    // "navigate", "reload" or "back_forward".
    std::string_view navigation_type = "navigate";
    std::string protocol;
    uint16_t status = 0;
  } timing;

 private:
  enum class Stage : uint8_t { Parsing, Parsed, ContentLoaded, FiringLoad, Loaded };

  void advance(Stage stage);
  void queue(void (DocumentLoad::*step)());
  void fire_content_loaded();
  void fire_load();
  void start_refresh();

  js::Member<Document> document_;
  Stage stage_ = Stage::Loaded;
  int load_delays_ = 0;
  // document.open() starts over, and must not hear from the tasks of the load before.
  int attempt_ = 0;
  bool is_showing_ = false;
  bool is_unloading_ = false;
  std::optional<std::pair<double, NavigationRequest>> refresh_;
};

}  // namespace skiff::web
