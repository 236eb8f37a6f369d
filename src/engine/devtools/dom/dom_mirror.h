#pragma once

#include <unordered_map>

#include "base/json.h"
#include "engine/js/heap.h"
#include "engine/page/page_observer.h"
#include "engine/web/dom/tree_watcher.h"

namespace skiff::page {
class Page;
}

namespace skiff::devtools {

class Session;

// The part of the DOM that one client has been sent, which events keep current. A node's `nodeId` is its
// `backendNodeId`, so the LP domain takes either; but it names the node only while the client has that.
class DomMirror final : page::PageObserver, web::TreeWatcher {
 public:
  explicit DomMirror(Session& session);
  ~DomMirror();
  DomMirror(const DomMirror&) = delete;
  DomMirror& operator=(const DomMirror&) = delete;

  bool is_enabled() const { return is_enabled_; }
  void enable();
  void disable();
  // Forgets all that was sent, and gives the main document.
  Json start_over(int depth, bool pierces);
  bool has_document() const { return !sent_.empty(); }
  void replace_document_of(page::Frame& frame);

  // Null and 0 for what the client does not have.
  web::Node* find(int64_t id) const;
  int32_t id_of(const web::Node& node) const;
  // Sends the way down to the node, and gives its id; 0 until the client has asked for the document.
  int32_t push(web::Node& node);
  void push_children(web::Node& parent, int depth = 1, bool pierces = false);
  // `backendNodeId`, and `nodeId` if it can have one.
  Json ids_of(web::Node& node);

  // For NodeWriter.
  int32_t bind(web::Node& node);
  void note_children_sent(const web::Node& parent) { sent_.at(&parent).has_children = true; }
  bool shows(const web::Node& node) const;
  size_t count_children(const web::Node& parent) const;

  bool shows_whitespace = false;

 private:
  struct Sent {
    js::Persistent<web::Node> node;
    int32_t id = 0;
    // Without them, the client is told only how many there are.
    bool has_children = false;
    size_t child_count = 0;
  };

  void did_reach(page::Frame& frame, std::string_view milestone) override;
  void will_discard_realm(page::Frame& frame, js::Realm& realm) override;
  void node_inserted(web::Node& node) override;
  void node_will_be_removed(web::Node& node) override;
  void attribute_changed(web::Element& element, const web::QualifiedName& name, const std::string* old_value,
                         const std::string* value) override;
  void text_changed(web::Node& node) override;

  Sent* entry_of(const web::Node* node);
  void unbind(web::Node& root);
  void set_child_count(Sent& parent, size_t count) const;
  void report_removal(web::Node& node);
  void emit(std::string_view method, const Json& params = {}) const;

  Session& session_;
  page::Page& page_;
  std::unordered_map<const web::Node*, Sent> sent_;
  bool is_enabled_ = false;
};

}  // namespace skiff::devtools
