#pragma once

#include "observe/aria/names.h"
#include "observe/aria/states.h"

namespace skiff::observe {

// What an element is to a user. Every reader gets it here, so that they agree.
struct Semantics {
  std::string_view role;
  Interactivity interactivity = Interactivity::None;
  Name name;
  std::string value;
  Checked checked = Checked::NotCheckable;
  std::optional<bool> expanded;
  bool disabled = false;

  bool is_interactive() const { return interactivity != Interactivity::None; }
};

class SemanticPage {
 public:
  explicit SemanticPage(const Snapshot& page) : page_(page), relations_(page) {}

  const Snapshot& snapshot() const { return page_; }
  const Relations& relations() const { return relations_; }

  // The role and the interactivity alone, which are cheap.
  Semantics classify(NodeIndex index) const;
  // Adds the rest to what classify() gave.
  void describe(NodeIndex index, Semantics& semantics) const;

 private:
  bool is_simple_target(NodeIndex index) const;

  const Snapshot& page_;
  Relations relations_;
};

}  // namespace skiff::observe
