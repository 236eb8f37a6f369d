// https://drafts.csswg.org/css2/#block-formatting

#include "engine/web/dom/document.h"
#include "engine/web/layout/formatting/alignment.h"
#include "engine/web/layout/formatting/columns.h"
#include "engine/web/layout/formatting/inline_layout.h"
#include "engine/web/layout/formatting/layout_box.h"
#include "engine/web/layout/formatting/line_box.h"

namespace skiff::web::layout {
namespace {

// The top margins of a box and its first descendants: where it will be, known before it is laid out.
void add_leading_margins(Box& box, const ContainingBlock& containing, CollapsedMargin& margin) {
  const Sizer sizer(box, containing);
  margin.add(sizer.margin.top);
  if (box.is_formatting_root || box.has_inline_children || sizer.frame().top > 0) return;
  const auto first = std::ranges::find_if(box.children, [](const Box* child) { return child->is_in_flow(); });
  if (first != box.children.end()) add_leading_margins(**first, containing, margin);
}

class BlockFlow {
 public:
  BlockFlow(Box& box, const Constraints& constraints)
      : box_(box),
        constraints_(constraints),
        sizer_(box, constraints.containing),
        frame_(sizer_.frame()),
        columns_(Columns::of(box, *sizer_.inner(constraints).width)),
        inner_{columns_.width, sizer_.inner(constraints).height},
        builder_(sizer_),
        floats_(constraints.floats, frame_.left, frame_.left + *inner_.width),
        is_root_(box.is_formatting_root || constraints.is_item),
        y_(frame_.top),
        is_at_top_(!is_root_ && frame_.top == 0) {}

  FragmentPtr run() {
    if (box_.has_inline_children) {
      y_ = layout_lines(box_, y_, inner_, floats_, builder_);
      is_at_top_ &= !builder_->baseline;
    } else {
      for (Box* child : box_.children) add_child(*child);
    }
    if (box_.marker) add_marker();
    return finish();
  }

 private:
  // Where the next box would be if it had no margin.
  float next_top() const { return is_at_top_ ? y_ : y_ + margin_.sum(); }

  void add_child(Box& child) {
    if (child.is_out_of_flow())
      builder_.add_placeholder(child, {frame_.left, next_top(), *inner_.width, 0},
                               {box_.is_rtl ? 1.F : 0.F, 0});
    else if (child.is_floating)
      floats_.place(child, next_top(), inner_, builder_);
    else if (child.is_legend && &child == box_.children.front())
      add_legend(child);
    else
      add_block(child);
  }

  // It sits on the fieldset's border.
  void add_legend(Box& legend) {
    const Sizer sizer(legend, inner_);
    FragmentPtr fragment = layout_box(legend, {sizer.used_width(*inner_.width, false), inner_});
    const float top = std::max(0.F, snap((sizer_.border.top - fragment->size.height) / 2));
    y_ = std::max(sizer_.border.top, top + fragment->size.height + sizer.margin.bottom) + sizer_.padding.top;
    const float left = left_of(sizer, fragment->size.width, frame_.left, *inner_.width);
    builder_.add(std::move(fragment), {left, top}, inner_);
  }

  float left_of(const Sizer& child, float width, float left, float room) const {
    const float free = room - width - child.margin.horizontal();
    std::optional<float> offset =
        offset_by_auto_margins(child, Property::margin_left, Property::margin_right, free);
    const Atom legacy = box_.style().keyword(Property::text_align);
    if (!offset && legacy == "-webkit-center"_atom) offset = snap(free / 2);
    if (!offset && legacy == "-webkit-right"_atom) offset = free;
    if (!offset || free < 0) offset = box_.is_rtl ? free : 0;
    return left + child.margin.left + *offset;
  }

  // A box with a formatting context of its own goes beside floats, or below them.
  Fragment::Child lay_out_beside_floats(const Sizer& child, float top) {
    for (float height = 0;;) {
      const Floats::Band band = floats_.band_at(top, height);
      // A margin may lie under a float.
      const float right_edge = frame_.left + *inner_.width;
      const float left = band.next_top ? std::max(frame_.left, band.left - child.margin.left) : frame_.left;
      const float right = band.next_top ? std::min(right_edge, band.right + child.margin.right) : right_edge;
      const float width = child.used_width(right - left, !child.box().shrinks_to_fit);
      if (band.next_top && width > band.width() + fit_tolerance) {
        top = *band.next_top;
        continue;
      }
      FragmentPtr fragment = layout_box(child.box(), {width, inner_});
      if (fragment->size.height <= height ||
          floats_.band_at(top, fragment->size.height).width() >= band.width())
        return {{left_of(child, width, left, right - left), top}, std::move(fragment)};
      height = fragment->size.height;
    }
  }

  Fragment::Child lay_out(const Sizer& child, float top) {
    Box& box = child.box();
    if (box.is_formatting_root && !floats_.empty()) return lay_out_beside_floats(child, top);
    const float width = child.used_width(*inner_.width, !box.shrinks_to_fit);
    const Point origin{left_of(child, width, frame_.left, *inner_.width), top};
    return {origin,
            layout_box(box, {.width = width, .containing = inner_, .floats = floats_.seen_from(origin)})};
  }

  void add_block(Box& child) {
    const Sizer sizer(child, inner_);
    float expected_top = y_;
    float top = y_;
    if (!floats_.empty()) {
      CollapsedMargin expected = margin_;
      add_leading_margins(child, inner_, expected);
      expected_top = is_at_top_ ? y_ : y_ + expected.sum();
      top = std::max(expected_top, floats_.clearance(child.style().keyword(Property::clear)));
    }
    auto [offset, fragment] = lay_out(sizer, top);
    static const FlowResult closed;
    const FlowResult& flow = fragment->flow ? *fragment->flow : closed;
    const bool was_pushed_down = offset.y > expected_top;
    if (!was_pushed_down) {
      margin_.add(sizer.margin.top);
      margin_.add(flow.top);
      offset.y = next_top();
    }
    if (was_pushed_down || !flow.collapses_through) {
      if (std::exchange(is_at_top_, false)) top_margin_ = margin_;
      y_ = offset.y + fragment->size.height;
      margin_ = {};
    }
    margin_.add(flow.bottom);
    margin_.add(sizer.margin.bottom);
    floats_.adopt(flow.floats, offset);
    builder_.note_baselines(fragment->baseline,
                            child.kind == BoxKind::Table ? std::nullopt : inline_baseline_of(*fragment),
                            offset.y);
    builder_.add(std::move(fragment), offset, inner_);
  }

  void add_marker() {
    FragmentPtr marker = make_text_fragment(*box_.marker);
    if (!builder_->baseline) {
      const LineExtent strut = strut_of(box_.style());
      builder_.note_baselines(strut.above, strut.above, frame_.top);
      y_ = std::max(y_, frame_.top + strut.above + strut.below);
      if (std::exchange(is_at_top_, false)) top_margin_ = std::exchange(margin_, {});
    }
    const Point offset{box_.is_rtl ? constraints_.width : -marker->size.width,
                       *builder_->baseline - *marker->baseline};
    builder_.add(std::move(marker), offset);
  }

  // https://quirks.spec.whatwg.org/#the-body-element-fills-the-html-element-quirk
  float quirky_least_height() const {
    if (!box_.is_quirky || !box_.node || !box_.is_in_flow() || !sizer_.is_auto(Property::height)) return 0;
    Document& document = box_.node->document();
    if (box_.node != document.document_element() && box_.node != document.body()) return 0;
    return css::viewport_of(document).height - sizer_.margin.vertical();
  }

  float content_offset(float free) const {
    if (box_.is_single_line_field) return snap(free / 2);
    free = std::max(free, 0.F);
    const Value& align = box_[Property::vertical_align];
    if (box_.centers_content || (box_.is_cell && align.is("middle"_atom))) return snap(free / 2);
    if (box_.is_cell) return align.is("bottom"_atom) ? free : constraints_.content_shift;
    return box_.is_formatting_root ? Alignment::of(box_[Property::align_content]).offset(free) : 0;
  }

  FragmentPtr finish() {
    const bool is_open_below = !is_root_ && frame_.bottom == 0 && !sizer_.known_height(constraints_);
    float bottom = is_open_below ? y_ : next_top();
    if (is_root_) bottom = std::max(bottom, floats_.clearance("both"_atom));
    float content_height = bottom - frame_.top;
    if (columns_.count > 1)
      content_height = columns_.distribute(builder_->children, frame_.top, content_height);
    const float height = std::max(sizer_.used_height(constraints_, content_height), quirky_least_height());

    if (is_at_top_) top_margin_ = std::exchange(margin_, {});
    if (!is_open_below || height != bottom) margin_ = {};
    const bool collapses_through = is_at_top_ && height == 0;
    const std::span<const Exclusion> floats = is_root_ ? std::span<const Exclusion>() : floats_.added();
    if (collapses_through || !floats.empty() || top_margin_ != CollapsedMargin() ||
        margin_ != CollapsedMargin())
      builder_.flow() = {top_margin_, margin_, collapses_through, {floats.begin(), floats.end()}};
    if (const float offset = content_offset(height - frame_.vertical() - content_height); offset != 0)
      builder_.move_children_down(offset);
    return builder_.finish({constraints_.width, height});
  }

  Box& box_;
  const Constraints& constraints_;
  const Sizer sizer_;
  const Edges frame_;
  const Columns columns_;
  const ContainingBlock inner_;
  FragmentBuilder builder_;
  Floats floats_;
  const bool is_root_;
  // The bottom of the last content, and the margins since.
  float y_;
  CollapsedMargin margin_;
  // Nothing yet parts those margins from the box's own top margin.
  bool is_at_top_;
  CollapsedMargin top_margin_;
};

WidthRange block_children_widths(Box& box) {
  const ContainingBlock containing = containing_block_for_measuring(box);
  WidthRange range;
  float beside = 0;
  for (Box* child : box.children) {
    if (child->is_out_of_flow()) continue;
    const WidthRange own = Sizer(*child, containing).contribution();
    if (!(*child)[Property::clear].is("none"_atom) || !child->is_formatting_root) beside = 0;
    range.include({own.min, beside + own.max});
    beside = child->is_floating ? beside + own.max : 0;
  }
  return range;
}

}  // namespace

FragmentPtr layout_flow(Box& box, const Constraints& constraints) {
  return BlockFlow(box, constraints).run();
}

WidthRange flow_content_widths(Box& box) {
  return Columns::widen(box,
                        box.has_inline_children ? inline_content_widths(box) : block_children_widths(box));
}

}  // namespace skiff::web::layout
