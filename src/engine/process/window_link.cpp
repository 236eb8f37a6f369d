#include "engine/process/window_link.h"

#include "base/strings.h"
#include "engine/runtime/host_services.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/element.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/window.h"
#include "engine/web/permissions/permissions.h"

namespace skiff::process {

void WindowLink::receive(const Json& notice) {
  const std::string& method = notice["method"].string();
  page::Frame& top = page_.main_frame();
  if (!top.window().navigable()) return;
  if (method == "window.requestClose" && top.may_unload()) top.close_window();
  if (method == "window.resize")
    page_.emulation.set_window_size(static_cast<int>(notice["params"]["width"].integer()),
                                    static_cast<int>(notice["params"]["height"].integer()));
  if (method == "permissions.changed")
    for (const page::Frame* frame : page_.frames())
      frame->window().GlobalScope::supplement<web::Permissions>().refresh();
}

std::string WindowLink::title_in_head() const {
  const web::Element* head = page_.main_frame().document().head();
  const web::Element* title = head ? web::find_descendant(*head, "title"_atom) : nullptr;
  return title ? strip_and_collapse_whitespace(title->child_text()) : "";
}

void WindowLink::report_new_title() {
  std::string title = title_in_head();
  if (title == title_) return;
  title_ = std::move(title);
  report(/*is_navigation=*/false);
}

void WindowLink::report_navigation(const page::Frame& frame) {
  if (frame.parent()) return;
  title_ = title_in_head();
  report(/*is_navigation=*/true);
}

void WindowLink::report(bool is_navigation) const {
  const page::Frame& top = page_.main_frame();
  const std::string url = top.unreachable_url().empty() ? top.document().url().href() : top.unreachable_url();
  runtime::notify_host(
      "window.show",
      {{"targetId", top.id()}, {"url", url}, {"title", title_}, {"isNavigation", is_navigation}});
}

}  // namespace skiff::process
