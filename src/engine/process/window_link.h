#pragma once

#include "engine/page/page.h"

namespace skiff::process {

// Between a page and its window in the host, which lists its address and title, and may resize or close it.
class WindowLink final : page::PageObserver {
 public:
  explicit WindowLink(page::Page& page) : page_(page) { page_.add_observer(*this); }
  WindowLink(const WindowLink&) = delete;
  WindowLink& operator=(const WindowLink&) = delete;
  ~WindowLink() { page_.remove_observer(*this); }

  // It ignores notices that are not for the window.
  void receive(const Json& notice);
  // Cheap enough to call before each write to the host.
  void report_new_title();

 private:
  void did_commit(page::Frame& frame) override { report_navigation(frame); }
  void did_navigate_within_document(page::Frame& frame, bool) override { report_navigation(frame); }
  void did_reopen_document(page::Frame& frame) override { report_navigation(frame); }
  void report_navigation(const page::Frame& frame);
  void report(bool is_navigation) const;
  std::string title_in_head() const;

  page::Page& page_;
  std::string title_;
};

}  // namespace skiff::process
