#pragma once

#include <list>

#include "host/driver/capture.h"
#include "host/tools/governed/audit.h"
#include "host/tools/governed/diagnostics.h"
#include "host/tools/governed/recording.h"
#include "host/tools/session.h"

namespace skiff::tools::governed {

// What the sessions of one server share.
struct Governance {
  PolicyFile policy_file;
  AuditLog audit;
  bool allows_credential_entry = false;
};

// What a tab_ handle names. It outlives the tab in it.
struct Slot {
  std::string handle;
  // Of its tab, in the session's context.
  int64_t number = 0;
  // The tab that it has been listening to.
  std::string target;
  int64_t generation = 0;
  // Counts fragment and pushState changes too.
  int64_t moves = 0;
  bool is_held = false;
  int64_t zoom_percent = 100;
  // The page's size without zoom, once a call has changed either.
  std::optional<std::pair<double, double>> size;
  std::map<int64_t, std::string> targets_by_node;
  struct {
    std::string scope;
    Json tree;
  } snapshot;
  struct {
    std::string handle;
    std::string png;
  } image;
  Diagnostics diagnostics;
};

struct TargetHandle {
  Slot* slot;
  int64_t generation;
  int64_t node;
};

struct ViewHandle {
  Slot* slot;
  int64_t moves;
  int64_t zoom_percent;
  driver::Area viewport;
  // The part of the page that the image shows, and the image's size.
  driver::Area area;
  double width;
  double height;
};

// One session's tabs and handles.
class Workspace {
 public:
  Workspace(Session& browsing, Governance& shared) : session(browsing), governance(shared) {}

  // Null when the slot's tab has closed.
  driver::Tab* tab_in(Slot& slot);
  Slot* find_slot(const std::string& handle);
  std::vector<Slot*> open_slots();
  // In `slot`, or else in a new one.
  Task<Result<Slot*>> open_tab(Slot* slot);
  // Gives slots to the windows that pages have opened since the last call.
  Task<std::vector<Slot*>> adopt_popups();

  std::string handle_for(Slot& slot, int64_t node);
  std::string handle_for(const ViewHandle& view);
  const TargetHandle* find_target(const std::string& handle) const;
  const ViewHandle* find_view(const std::string& handle) const;

  Session& session;
  Governance& governance;
  const std::string id = make_id();
  // Of the latest call that is no step of a flow.
  std::string running_invocation;
  int running_calls = 0;
  Slot* active = nullptr;
  std::unique_ptr<Recording> recording;

 private:
  static std::string make_id();
  void remember(const std::string& handle);

  std::list<Slot> slots_;
  std::map<std::string, TargetHandle> targets_;
  std::map<std::string, ViewHandle> views_;
  // Targets and views, oldest first.
  std::deque<std::string> handles_;
};

}  // namespace skiff::tools::governed
