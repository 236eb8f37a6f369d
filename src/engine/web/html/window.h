#pragma once

#include <map>

#include "engine/js/to_js.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web {

class Element;
class History;
class Location;
class Navigable;

// Other features add their members from their own folders. https://html.spec.whatwg.org/#the-window-object
class Window final : public GlobalScope {
  SKIFF_INTERFACE(Window);

 public:
  // With an empty HTML document. It takes over `previous`'s WindowProxy.
  static Window* create(Navigable* navigable, Window* previous = nullptr);
  explicit Window(Navigable* navigable);

  // Null once another window has replaced this one, or its frame is gone.
  Navigable* navigable() const { return navigable_; }
  Document& document() const { return *document_; }
  // Call it once the document has its origin. `started_ms` is the page time at which its navigation began.
  void show(Document& document, double started_ms);
  void discard();
  const std::map<int, js::Member<js::Realm>>& realms() const { return realms_; }

  const url::Url& url() const override;
  const url::Url& base_url() const override;
  const url::Origin& origin() const override;
  std::string site_for_cookies() const override;
  Document* associated_document() const override { return document_; }
  js::Realm& realm_in(int world) override;
  void add_console_message(const ConsoleMessage& message) override;
  void listener_added(Atom type) override;

  Window* window() { return this; }
  Window* self() { return this; }
  Window* frames() { return this; }
  Window* top() const;
  Window* parent() const;
  Element* frame_element() const;
  std::string name() const;
  void set_name(std::string name);
  Location& location();
  History& history();
  void stop();

  // Child frames, by index and by name, and elements by id and name.
  uint32_t length() const;
  Window* item(uint32_t index) const;
  Window* child_named(std::string_view name) const;
  js::Local named_item(const std::string& name);
  static std::vector<std::string> supported_names() { return {}; }

  void alert(std::string message = {});
  bool confirm(std::string message);
  std::optional<std::string> prompt(std::string message, std::string default_text);

  void Trace(js::Visitor* visitor) const override;

 private:
  js::Realm& add_realm(int world, v8::Local<v8::Object> reused_proxy);
  std::vector<Navigable*> visible_children() const;

  js::Member<Navigable> navigable_;
  js::Member<Document> document_;
  std::map<int, js::Member<js::Realm>> realms_;
};

}  // namespace skiff::web
