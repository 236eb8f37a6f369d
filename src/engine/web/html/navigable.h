#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/js/realm.h"
#include "engine/web/html/navigate.h"

namespace skiff::web {

class Element;
class Window;
struct CompiledScript;
struct ConsoleMessage;
struct Device;

struct Dialog {
  std::string_view type;  // "alert", "confirm", "prompt" or "beforeunload"
  std::string message;
  std::string default_text;
};

// A frame, as the web's objects see it; the page layer implements it.
// https://html.spec.whatwg.org/#navigable
class Navigable : public js::Cell {
 public:
  Navigable* parent() const { return parent_; }
  Navigable& top();
  // In the order of their making.
  const std::vector<js::Member<Navigable>>& children() const { return children_; }
  // The iframe; null at the top.
  Element* container() const { return container_; }
  Window& window() const { return *window_; }
  Document& document() const;

  // Null when the target calls for a new window.
  // https://html.spec.whatwg.org/#the-rules-for-choosing-a-navigable
  Navigable* find_target(std::string_view target);

  // `source` is null when the user navigates.
  virtual void navigate(Document* source, NavigationRequest request) = 0;
  virtual void reload() = 0;
  virtual void stop_loading() = 0;
  virtual bool is_navigating() const = 0;

  // `state` is a serialised value.
  virtual void update_history(url::Url url, std::optional<std::string> state, bool replace) = 0;
  virtual void traverse_history(int delta) = 0;
  virtual size_t history_length() const = 0;
  virtual const std::optional<std::string>& history_state() const = 0;

  // Null past the limits on frames.
  virtual Navigable* create_child(Element& container) = 0;
  virtual void destroy() = 0;
  // For a new frame with nowhere to go: its first document is the one that loads.
  virtual void load_initial_document() = 0;
  // Script is about to get hold of its window.
  virtual void will_be_scripted() = 0;
  // A blank window that this frame and it can reach each other from. Null past the limit.
  virtual Navigable* open_popup() = 0;
  // For a top-level frame. The host refuses unless a page opened it.
  virtual void close_window() = 0;
  // The top-level frames of the windows that popups connect with this one, and its own.
  virtual std::vector<Navigable*> related_windows() const = 0;

  // Null unless a client emulates one.
  virtual const std::shared_ptr<const Device>& device() const = 0;

  // `features` are as window.open() takes them.
  virtual void will_open_window(const NavigationRequest& request, std::string_view features) = 0;
  // A form will navigate in a later task.
  virtual void did_plan_navigation(const NavigationRequest& request) = 0;
  virtual void did_reopen_document() = 0;
  virtual void did_load_content() = 0;
  virtual void did_load() = 0;
  virtual void did_create_realm(js::Realm& realm) = 0;
  virtual void did_log(const ConsoleMessage& message) = 0;
  virtual void did_compile(const CompiledScript& script) = 0;
  virtual void did_miss_global(std::string_view name) = 0;
  // `kind` is as getContext() takes it.
  virtual void did_miss_canvas_context(std::string_view kind) = 0;
  // Blocks until it is answered; nothing if it was dismissed.
  virtual std::optional<std::string> run_dialog(const Dialog& dialog) = 0;

  void Trace(js::Visitor* visitor) const override;

  std::string name;
  js::Member<Navigable> opener;
  bool is_closing = false;
  // Of a top-level frame: tells its session storage from that of the related windows.
  std::string session_name;

 protected:
  Navigable(Navigable* parent, Element* container);

  js::Member<Navigable> parent_;
  js::Member<Element> container_;
  js::Member<Window> window_;
  std::vector<js::Member<Navigable>> children_;

 private:
  Navigable* find_named(std::string_view wanted);
};

// Null for a document that no frame shows.
Navigable* navigable_of(const Document& document);

}  // namespace skiff::web
