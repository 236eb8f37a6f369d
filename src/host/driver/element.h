#pragma once

#include "host/driver/tab.h"

namespace skiff::driver {

// How a caller names a node. The selector wins.
struct Target {
  bool is_given() const { return selector || backend_node_id; }
  std::string describe() const;

  std::optional<std::string> selector;
  std::optional<int64_t> backend_node_id;
};

// A node, held in its frame's helper world until the tab releases its objects.
class Element {
 public:
  // NodeNotFound when the page has no such node.
  static Task<Result<Element>> find(Tab& tab, const Target& target);
  static Task<Result<Element>> document(Tab& tab, std::string frame);

  // Only if it is in that frame's document.
  static Task<Result<Element>> by_id_in(Tab& tab, int64_t id, std::string frame);

  // The innermost, through shadow roots and frames: the body when nothing has the focus.
  static Task<Result<Element>> focused(Tab& tab);
  // What the pointer would hit at a point of the main frame's viewport.
  static Task<Result<Element>> at(Tab& tab, double x, double y);

  Tab& tab() const { return *tab_; }
  const std::string& frame() const { return frame_; }
  // The parameters that name it to a DOM method.
  Json reference() const { return {{"objectId", object_}}; }
  Task<Result<int64_t>> backend_id() const;
  // A selector for it, or else its tag.
  Task<std::string> describe() const;
  // The element that holds its frame. NodeNotFound in the main frame.
  Task<Result<Element>> frame_owner() const;

  // Calls a function of scripts/helpers.js with this node and the arguments.
  Task<Result<Json>> ask(std::string_view helper, Json::Array arguments = {}) const;
  // The same for a helper that gives a node. NodeNotFound when it gives null.
  Task<Result<Element>> ask_for_node(std::string_view helper, Json::Array arguments = {}) const;
  // The same for a helper that gives an array of nodes.
  Task<Result<std::vector<Element>>> ask_for_nodes(std::string_view helper, Json::Array arguments = {}) const;

 private:
  Element(Tab& tab, std::string frame, std::string object)
      : tab_(&tab), frame_(std::move(frame)), object_(std::move(object)) {}

  static Task<Result<Element>> by_id(Tab& tab, int64_t id);
  static Task<Result<Element>> by_selector(Tab& tab, std::string selector);
  Task<Result<Element>> inner_root() const;
  Task<Result<Json>> invoke(std::string_view helper, Json::Array arguments, bool by_value) const;

  Tab* tab_;
  std::string frame_;
  std::string object_;
};

// The remote objects in a remote array.
Task<Result<Json::Array>> items_of(Tab& tab, const Json& array);

// A selector's parts between ">>>" marks that are outside quotes.
std::vector<std::string> split_piercing_selector(std::string_view selector);

// Waits for the target to exist. NodeNotFound when the time is up.
Task<Result<Element>> wait_for_element(Tab& tab, const Target& target, io::Deadline deadline);
// Lets the page run for a moment, on its fast clock if it has one.
Task<> let_page_run(Tab& tab, io::Deadline deadline);

// Element::ask, on the tab's top document.
Task<Result<Json>> ask_page(Tab& tab, std::string_view helper, Json::Array arguments = {});

}  // namespace skiff::driver
