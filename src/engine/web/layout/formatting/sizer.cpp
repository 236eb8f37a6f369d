#include "engine/web/layout/formatting/sizer.h"

#include "base/strings.h"
#include "engine/web/layout/formatting/layout_box.h"

namespace skiff::web::layout {
namespace {

bool is_stretch(const Value& value) {
  return value.is("stretch"_atom) || value.is("-webkit-fill-available"_atom);
}
bool is_content_keyword(const Value& value) {
  return value.kind == Value::Kind::Keyword && value.name != "auto"_atom && value.name != "none"_atom &&
         !is_stretch(value);
}

// Such a checkbox or radio button takes no padding or border, whatever its style says.
bool is_native_checkable(const Box& box) {
  if (box.kind != BoxKind::Replaced || !box.element->is_html("input"_atom) ||
      box[Property::appearance].is("none"_atom))
    return false;
  const std::string_view type = box.element->attribute_or_empty("type"_atom);
  return equals_ignoring_case(type, "checkbox") || equals_ignoring_case(type, "radio");
}

}  // namespace

Edges specified_border(const ComputedStyle& style) {
  return {snap(style.number(Property::border_top_width)), snap(style.number(Property::border_right_width)),
          snap(style.number(Property::border_bottom_width)), snap(style.number(Property::border_left_width))};
}

Sizer::Sizer(Box& box, const ContainingBlock& containing)
    : box_(&box), style_(&box.style()), containing_(containing) {
  const bool has_no_edges = box.is_split_inline || box.kind >= BoxKind::RowGroup;
  has_no_sizes_ = has_no_edges || box.is_alternative_text;
  if (has_no_edges) return;
  const auto length = [&](Property property) {
    return resolve((*style_)[property], containing.width.value_or(0)).value_or(0);
  };
  if (!box.is_cell)
    margin = {length(Property::margin_top), length(Property::margin_right), length(Property::margin_bottom),
              length(Property::margin_left)};
  const bool has_frame = !is_native_checkable(box);
  if (has_frame) border = box.collapsed_border ? *box.collapsed_border : specified_border(*style_);
  if (has_frame && (!box.collapsed_border || box.is_cell))
    padding = {std::max(0.F, length(Property::padding_top)), std::max(0.F, length(Property::padding_right)),
               std::max(0.F, length(Property::padding_bottom)),
               std::max(0.F, length(Property::padding_left))};
  is_border_box_ = (*style_)[Property::box_sizing].is("border-box"_atom);
  if (!has_no_sizes_) read_ratio();
}

void Sizer::read_ratio() {
  ratio_ = box_->natural.ratio;
  const Value& value = (*style_)[Property::aspect_ratio];
  if (value.is("auto"_atom) || (ratio_ && value.has_word("auto"_atom))) return;
  std::vector<double> numbers;
  for (const Value& word : value.words())
    for (const Value& part : word.words())
      if (part.kind == Value::Kind::Numeric) numbers.push_back(part.number);
  numbers.resize(2, 1);
  const auto ratio = static_cast<float>(numbers[0] / numbers[1]);
  if (!std::isnormal(ratio)) return;
  ratio_ = ratio;
  ratio_is_of_border_box_ = is_border_box_ && !value.has_word("auto"_atom);
}

float Sizer::to_border_box(float size, float frame) const {
  return std::max(frame, is_border_box_ ? size : size + frame);
}

std::optional<float> Sizer::width_from(const Value& value, std::optional<float> available) const {
  if (has_no_sizes_) return std::nullopt;
  if (const std::optional<float> length = resolve(value, containing_.width))
    return to_border_box(*length, frame().horizontal());
  if (is_stretch(value) && available) return std::max(frame().horizontal(), *available - margin.horizontal());
  if (!is_content_keyword(value)) return std::nullopt;
  const WidthRange range = automatic_widths();
  if (value.name.view().ends_with("min-content")) return range.min;
  if (!value.name.view().ends_with("fit-content")) return range.max;
  return available.transform([&](float room) { return range.fit(room - margin.horizontal()); });
}

std::optional<float> Sizer::width(Property property, std::optional<float> available) const {
  return width_from((*style_)[property], available);
}

std::optional<float> Sizer::height_from(const Value& value) const {
  if (has_no_sizes_) return std::nullopt;
  if (const std::optional<float> length = resolve(value, containing_.height))
    return to_border_box(*length, frame().vertical());
  if (!containing_.height || !is_stretch(value)) return std::nullopt;
  return std::max(frame().vertical(), *containing_.height - margin.vertical());
}

std::optional<float> Sizer::height(Property property) const { return height_from((*style_)[property]); }

float Sizer::clamp_width(float size, std::optional<float> available) const {
  size = std::min(size, width(Property::max_width, available).value_or(max_length));
  if (box_->kind == BoxKind::Table) size = std::max(size, content_widths(*box_).min + frame().horizontal());
  return std::max(size, width(Property::min_width, available).value_or(frame().horizontal()));
}

float Sizer::clamp_height(float size) const {
  return std::max(std::min(size, height(Property::max_height).value_or(max_length)),
                  height(Property::min_height).value_or(frame().vertical()));
}

std::optional<float> Sizer::width_by_ratio(std::optional<float> height) const {
  if (!ratio_ || !height) return std::nullopt;
  if (ratio_is_of_border_box_) return snap(*height * *ratio_);
  return snap(std::max(0.F, *height - frame().vertical()) * *ratio_) + frame().horizontal();
}

std::optional<float> Sizer::height_by_ratio(float width) const {
  if (!ratio_) return std::nullopt;
  if (ratio_is_of_border_box_) return snap(width / *ratio_);
  return snap(std::max(0.F, width - frame().horizontal()) / *ratio_) + frame().vertical();
}

WidthRange Sizer::automatic_widths(std::optional<float> known_height) const {
  if (!ratio_) return content_widths(*box_) + frame().horizontal();
  if (!known_height && height()) known_height = clamp_height(*height());
  if (const std::optional<float> width = width_by_ratio(known_height)) return {*width, *width};
  // The height's limits reach the width through the ratio.
  const float least = width_by_ratio(height(Property::min_height)).value_or(0);
  const float most = std::max(least, width_by_ratio(height(Property::max_height)).value_or(max_length));
  WidthRange range = content_widths(*box_) + frame().horizontal();
  // With a ratio and no size, it takes what room there is.
  if (box_->kind == BoxKind::Replaced && !box_->natural.width && !box_->natural.height && containing_.width)
    range.max = std::max(range.min, *containing_.width - margin.horizontal());
  return {std::clamp(range.min, least, most), std::clamp(range.max, least, most)};
}

float Sizer::used_width(float available, bool fills, std::optional<float> known_height) const {
  if (const std::optional<float> specified = width(Property::width, available))
    return clamp_width(*specified, available);
  const float room = available - margin.horizontal();
  if (!fills || (ratio_ && (known_height || height())))
    return clamp_width(automatic_widths(known_height).fit(room), available);
  if (!ratio_) return clamp_width(room, available);
  return clamp_width(std::min(room, width_by_ratio(height(Property::max_height)).value_or(room)), available);
}

// https://drafts.csswg.org/css-sizing/#min-content-zero
bool Sizer::is_compressible() const {
  if (box_->kind != BoxKind::Replaced && !box_->natural.width) return false;
  return (*style_)[Property::width].has_percentage() ||
         (box_->kind == BoxKind::Replaced && (*style_)[Property::max_width].has_percentage());
}

WidthRange Sizer::contribution() const {
  const std::optional<float> specified = width(Property::width, std::nullopt);
  WidthRange range = specified ? WidthRange{*specified, *specified} : automatic_widths();
  if (is_compressible()) range.min = 0;
  return WidthRange{clamp_width(range.min, std::nullopt), clamp_width(range.max, std::nullopt)} +
         margin.horizontal();
}

std::optional<float> Sizer::known_height(const Constraints& constraints) const {
  if (constraints.height || constraints.measures_content) return constraints.height;
  std::optional<float> size = height();
  if (!size) size = height_by_ratio(constraints.width);
  return size.transform([this](float known) { return clamp_height(known); });
}

float Sizer::used_height(const Constraints& constraints, float content_height) const {
  if (constraints.height) return *constraints.height;
  const float content = box_->contains_height ? 0 : box_->natural.height.value_or(content_height);
  float automatic = std::clamp(content, 0.F, max_length) + frame().vertical();
  if (const std::optional<float> by_ratio = height_by_ratio(constraints.width)) {
    const bool grows =
        box_->kind != BoxKind::Replaced && !box_->is_scroll_container && is_auto(Property::min_height);
    automatic = grows ? std::max(automatic, *by_ratio) : *by_ratio;
  }
  if (constraints.measures_content) return automatic;
  float size = height().value_or(automatic);
  if (is_content_keyword((*style_)[Property::max_height])) size = std::min(size, automatic);
  size = clamp_height(size);
  return is_content_keyword((*style_)[Property::min_height]) ? std::max(size, automatic) : size;
}

ContainingBlock Sizer::inner(const Constraints& constraints) const {
  ContainingBlock result{std::max(0.F, constraints.width - frame().horizontal())};
  const std::optional<float> size =
      constraints.is_height_indefinite ? std::nullopt : known_height(constraints);
  // https://quirks.spec.whatwg.org/#the-percentage-height-calculation-quirk
  const bool is_transparent = box_->is_anonymous() || box_->is_split_inline ||
                              (box_->is_quirky && box_->kind == BoxKind::Flow && !box_->is_out_of_flow());
  if (size)
    result.height = std::max(0.F, *size - frame().vertical());
  else if (is_transparent && !constraints.is_item)
    result.height = containing_.height;
  return result;
}

}  // namespace skiff::web::layout
