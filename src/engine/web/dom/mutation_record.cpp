#include "engine/web/dom/mutation_record.h"

namespace skiff::web {

MutationRecord::MutationRecord(const Change& change, bool with_old_value)
    : kind_(change.kind),
      target_(&change.target),
      previous_(change.previous),
      next_(change.next),
      added_(js::make<StaticNodeList>(change.added)),
      removed_(js::make<StaticNodeList>(change.removed)),
      attribute_(change.attribute) {
  if (with_old_value && change.old_value) old_value_ = *change.old_value;
}

Atom MutationRecord::type() const {
  if (kind_ == Kind::ChildList) return "childList"_atom;
  return kind_ == Kind::Attributes ? "attributes"_atom : "characterData"_atom;
}

void MutationRecord::Trace(js::Visitor* visitor) const {
  js::trace(visitor, target_, previous_, next_, added_, removed_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
