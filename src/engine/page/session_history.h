#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "engine/web/html/navigate.h"

namespace skiff::page {

class Frame;

// Where one frame is in its history.
struct HistoryItem {
  Json to_json() const;
  static HistoryItem from_json(const Json& saved);

  // Equal for one place in history, and for the places that share a document.
  uint64_t id = 0;
  uint64_t document_id = 0;
  web::NavigationRequest request;
  std::optional<std::string> state;
  // Before redirects and moves within the document.
  std::string typed_url = "about:blank";
};

// The tab's back and forward list. Each step records the item of every frame.
// https://html.spec.whatwg.org/#session-history-infrastructure
class SessionHistory {
 public:
  struct Step {
    int id;
    std::string url;
    std::string title;
    std::map<const Frame*, HistoryItem> items;
  };

  void start(Frame& main_frame);
  const std::vector<Step>& steps();
  size_t index() const { return index_; }
  size_t length() const { return steps_.size(); }

  // Before the current step is left.
  void note_title();
  // The frame has a new item.
  void push(Frame& frame);
  void replace(Frame& frame);
  void forget(const Frame& frame);
  void keep_only_current_step();
  // Does nothing outside the list.
  void go_to(int64_t index);

  // The main frame's part of it, for the tab's next process.
  Json save() const;
  void load(const Json& saved);

  uint64_t next_id() { return ++last_item_id_; }

 private:
  void restore(Frame& frame);

  Frame* main_frame_ = nullptr;
  std::vector<Step> steps_;
  size_t index_ = 0;
  int last_step_id_ = 0;
  uint64_t last_item_id_ = 0;
};

}  // namespace skiff::page
