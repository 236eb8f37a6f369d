#include "engine/web/dom/filtered_traversal.h"

#include "engine/js/from_js.h"

namespace skiff::web {

// https://dom.spec.whatwg.org/#concept-node-filter
Result<FilteredTraversal::Verdict> FilteredTraversal::judge(Node& node) {
  if (is_judging_) return fail(DomError::InvalidState, "the filter is already running");
  if ((what_to_show_ & (1U << (std::to_underlying(node.node_type()) - 1U))) == 0) return Verdict::Skip;
  if (!filter_) return Verdict::Accept;

  is_judging_ = true;
  const Result<double> answer = filter_->call(js::undefined, node).and_then(js::to_number);
  is_judging_ = false;
  const double code = std::fmod(std::trunc(TRY(answer)), 0x10000);
  if (code == 1) return Verdict::Accept;
  if (code == 2) return Verdict::Reject;
  return code == 3 ? Verdict::Skip : Verdict::Other;
}

void FilteredTraversal::Trace(js::Visitor* visitor) const {
  js::trace(visitor, root_, filter_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
