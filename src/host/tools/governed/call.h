#pragma once

#include "host/driver/input.h"
#include "host/tools/governed/envelope.h"
#include "host/tools/governed/frames.h"
#include "host/tools/governed/workspace.h"

namespace skiff::tools::governed {

// An element that a call has named.
struct Subject {
  driver::Element element;
  driver::Target target;
  // From LP.getItems; null if it is not visible.
  Json item;
};

// One call on its way: a tool gets its tab, its elements and its points from here, each past the policy.
class Call {
 public:
  Call(Workspace& shared, std::string_view tool_name) : workspace(shared), tool(tool_name) {}

  // call.cpp: the tab and the policy.
  // The tab that the arguments name or imply. It may be closed.
  Result<Slot*> choose_slot();
  Result<void> admit(const Verdict& verdict);
  // Checks the call's needs at a host, which becomes the one that it is about.
  Result<void> admit_at(const std::string& at_host);
  // The tab's page, once policy has allowed the call there and the page is still.
  Task<Result<driver::Tab*>> enter(unsigned capabilities, bool despite_dialog = false);
  void bind(Slot& chosen);
  // From here on, an error means that the effect is unknown.
  void dispatch() { is_dispatched = true; }
  // "<sentence> on <host>."
  void succeed(Effect effect, std::string_view sentence);

  // subjects.cpp: what the arguments point at.
  Task<Result<std::vector<Frame>>> frames() const;
  // LP.getItems or LP.getText, of the frames that may be read.
  Task<Result<Json>> read(std::string_view method, Json params = {}) const;
  Task<Result<Json::Array>> matching_controls(const Json& selector) const;
  Result<int64_t> node_of(const std::string& handle);
  // What `<prefix>target` or `<prefix>selector` names in `source`.
  Task<Result<Subject>> subject(const Json& source, std::string_view prefix = {});
  // Checks the frame that it is in, or that it holds.
  Task<Result<void>> admit_frame_of(const driver::Element& element);
  Task<Result<driver::Aim>> aim(const Subject& subject, driver::Purpose purpose);
  // The view that `view` names, if it still holds.
  Task<Result<const ViewHandle*>> view();
  // The place in the viewport that `view`, `<prefix>x` and `<prefix>y` name.
  Task<Result<driver::Point>> point(std::string_view prefix = {});
  // Such as `the "Pay" button`.
  std::string describe(const Subject& subject) const;
  // An item of LP.getItems as the client sees it.
  Json show(const Json& item) const;

  Workspace& workspace;
  const std::string tool;
  Json arguments;
  // Null while the policy file is invalid.
  std::optional<Policy> authority;
  const Policy& policy() const;
  io::Deadline deadline{0};
  Envelope envelope{.invocation = make_handle("call_")};

  unsigned needs = 0;
  Verdict verdict;
  Slot* slot = nullptr;
  driver::Tab* tab = nullptr;
  std::optional<std::string> host;
  // The tab's, before the call acted.
  int64_t generation = 0;
  bool is_dispatched = false;
  // For the audit log: count, width, height.
  Json measures = Json::object();

 private:
  Result<Slot*> slot_of_handles(const Json& source, Slot* implied);
  std::unexpected<Error> stale(std::string_view how);
};

// What was in the way of an element, as a refusal. Other errors stand.
Error explain_obstacle(const Error& error);
bool names_subject(const Json& source, std::string_view prefix = {});

}  // namespace skiff::tools::governed
