#pragma once

#include "engine/page/device_overrides.h"
#include "engine/page/frame.h"
#include "engine/page/network_activity.h"
#include "engine/page/node_ids.h"
#include "engine/page/page_observer.h"
#include "engine/page/page_status.h"
#include "engine/page/problem_log.h"
#include "engine/page/resource_list.h"
#include "engine/page/session_history.h"
#include "engine/page/waits.h"

namespace skiff::page {

// A tab's tree of frames, with what they share.
class Page {
 public:
  // It starts at about:blank, with the origin of the document that opens it, if one does.
  explicit Page(const web::Document* opener = nullptr);
  ~Page();
  Page(const Page&) = delete;
  Page& operator=(const Page&) = delete;

  // A process has its tab's page, and the popups that can reach it.
  static std::vector<Page*>& open_pages();
  static inline std::function<Page*(const web::Document& opener)> open_popup;
  // Frames point at it, so a closed page stays, inert.
  void close();
  // Its tab moves to a fresh process. This one's document must have been unloaded; the page stays, inert.
  Json leave_process();
  void enter_process(const Json& state);
  bool has_left() const { return has_left_; }

  Frame& main_frame() const { return *main_frame_; }
  Frame* find_frame(std::string_view id) const;
  // Parents come before their children.
  std::vector<Frame*> frames() const;

  void add_observer(PageObserver& observer) { observers_.push_back(&observer); }
  void remove_observer(PageObserver& observer) { std::erase(observers_, &observer); }
  template <class Method, class... Args>
  void notify(Method method, Args&&... args) {
    for (PageObserver* observer : std::vector(observers_)) (observer->*method)(args...);
  }

  // The world of this name, numbered from 1; an empty name makes a new one.
  int world_named(const std::string& name);
  const std::string& name_of_world(int world) const { return world_names_.at(world); }

  std::optional<std::string> run_dialog(Frame& frame, const web::Dialog& dialog);
  // Blocks until the dialog is closed, or should be dismissed.
  static inline std::function<void(OpenDialog& dialog)> wait_for_answer;
  OpenDialog* open_dialog() const { return open_dialog_; }
  void close_dialog(std::optional<std::string> answer);
  // Answers the next dialog in advance; nothing dismisses it.
  void prepare_dialog_answer(std::optional<std::string> answer) {
    prepared_answer_.emplace(std::move(answer));
  }

  NodeIds& node_ids() const { return *node_ids_; }

  SessionHistory history;
  PageStatus status;
  ProblemLog problems;
  NetworkActivity network{*this};
  Waits waits{*this};
  DeviceOverrides emulation{*this};
  ResourceList resources;

 private:
  std::vector<PageObserver*> observers_;
  std::vector<std::string> world_names_{""};
  std::optional<std::optional<std::string>> prepared_answer_;
  OpenDialog* open_dialog_ = nullptr;
  bool has_left_ = false;
  js::Persistent<NodeIds> node_ids_;
  js::Persistent<Frame> main_frame_;
};

// 32 hexadecimal digits, as CDP's frame and loader ids are.
std::string make_token();

}  // namespace skiff::page
