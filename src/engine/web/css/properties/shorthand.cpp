#include "engine/web/css/properties/shorthand.h"

#include "base/strings.h"
#include "engine/web/css/properties/shorthand_forms.h"

namespace skiff::web::css {
namespace {

struct Row {
  std::string_view name;
  ShorthandForm form;
  // Separated by spaces. `*` stands for the shorthand's name, and `@` for each of the four sides.
  std::string_view longhands;
};

// clang-format off
const auto rows = std::to_array<Row>({
    {"margin", sides_form, "*-@"}, {"padding", sides_form, "*-@"}, {"inset", sides_form, "@"},
    {"scroll-margin", sides_form, "*-@"}, {"scroll-padding", sides_form, "*-@"},
    {"border-width", sides_form, "border-@-width"}, {"border-style", sides_form, "border-@-style"},
    {"border-color", sides_form, "border-@-color"},
    {"border", border_form, "border-@-width border-@-style border-@-color"},
    {"border-inline", border_form, "*-start-width *-end-width *-start-style *-end-style *-start-color *-end-color"},
    {"border-block", border_form, "*-start-width *-end-width *-start-style *-end-style *-start-color *-end-color"},
    {"border-top", any_order_form, "*-width *-style *-color"}, {"border-right", any_order_form, "*-width *-style *-color"},
    {"border-bottom", any_order_form, "*-width *-style *-color"}, {"border-left", any_order_form, "*-width *-style *-color"},
    {"border-inline-start", any_order_form, "*-width *-style *-color"}, {"border-inline-end", any_order_form, "*-width *-style *-color"},
    {"border-block-start", any_order_form, "*-width *-style *-color"}, {"border-block-end", any_order_form, "*-width *-style *-color"},
    {"border-radius", radius_form, "border-top-left-radius border-top-right-radius border-bottom-right-radius border-bottom-left-radius"},
    {"margin-inline", sides_form, "*-start *-end"}, {"margin-block", sides_form, "*-start *-end"},
    {"padding-inline", sides_form, "*-start *-end"}, {"padding-block", sides_form, "*-start *-end"},
    {"inset-inline", sides_form, "*-start *-end"}, {"inset-block", sides_form, "*-start *-end"},
    {"border-inline-width", sides_form, "border-inline-start-width border-inline-end-width"},
    {"border-inline-style", sides_form, "border-inline-start-style border-inline-end-style"},
    {"border-inline-color", sides_form, "border-inline-start-color border-inline-end-color"},
    {"border-block-width", sides_form, "border-block-start-width border-block-end-width"},
    {"border-block-style", sides_form, "border-block-start-style border-block-end-style"},
    {"border-block-color", sides_form, "border-block-start-color border-block-end-color"},
    {"overflow", sides_form, "*-x *-y"}, {"overscroll-behavior", sides_form, "*-x *-y"}, {"gap", sides_form, "row-gap column-gap"},
    {"place-content", sides_form, "align-content justify-content"}, {"place-items", sides_form, "align-items justify-items"},
    {"place-self", sides_form, "align-self justify-self"},
    {"outline", any_order_form, "*-color *-style *-width"}, {"flex-flow", any_order_form, "flex-direction flex-wrap"},
    {"list-style", list_style_form, "*-position *-image *-type"}, {"columns", any_order_form, "column-width column-count"},
    {"text-decoration", any_order_form, "*-line *-thickness *-style *-color"},
    {"flex", flex_form, "*-grow *-shrink *-basis"},
    {"font", font_form, "*-style *-variant *-weight *-stretch *-size line-height *-family"},
    {"background", layers_form, "*-image *-position *-size *-repeat *-attachment *-origin *-clip *-color"},
    {"mask", layers_form, "*-image *-position *-size *-repeat"},
    {"transition", layers_form, "*-property *-duration *-timing-function *-delay *-behavior"},
    {"animation", layers_form, "*-duration *-timing-function *-delay *-iteration-count *-direction *-fill-mode *-play-state *-name"},
    {"grid-row", grid_lines_form, "*-start *-end"}, {"grid-column", grid_lines_form, "*-start *-end"},
    {"grid-area", grid_lines_form, "grid-row-start grid-column-start grid-row-end grid-column-end"},
    {"container", grid_lines_form, "*-name *-type"},
    {"grid-template", grid_form, "*-rows *-columns *-areas"},
    {"grid", grid_form, "*-template-rows *-template-columns *-template-areas *-auto-flow *-auto-rows *-auto-columns"},
});
// clang-format on

Shorthand build(const Row& row) {
  Shorthand shorthand{row.name, row.form.expand, row.form.serialize};
  for (const std::string_view pattern : split_on_whitespace(row.longhands)) {
    for (const std::string_view side : {"top", "right", "bottom", "left"}) {
      const std::string name = replace_all(replace_all(pattern, "*", row.name), "@", side);
      shorthand.longhands.push_back(find_longhand(name).value_or(Property::Custom));
      if (!pattern.contains('@')) break;
    }
  }
  return shorthand;
}

// It takes only the keywords that every property takes.
Shorthand build_all() {
  Shorthand all{"all", [](const Shorthand&, TokenStream) { return std::optional<Expansion>(); },
                [](const Shorthand&, const Expansion&) { return std::string(); }};
  for (size_t i = 0; i < physical_count; ++i)
    if (const auto property = static_cast<Property>(i);
        property != Property::direction && property != Property::unicode_bidi)
      all.longhands.push_back(property);
  return all;
}

}  // namespace

const std::vector<Shorthand>& all_shorthands() {
  static const auto shorthands = [] {
    std::vector<Shorthand> built{build_all()};
    for (const Row& row : rows) built.push_back(build(row));
    std::ranges::stable_sort(built, std::greater(),
                             [](const Shorthand& each) { return each.longhands.size(); });
    return built;
  }();
  return shorthands;
}

const Shorthand* find_shorthand(std::string_view standard_name) {
  const auto found = std::ranges::find(all_shorthands(), standard_name, &Shorthand::name);
  return found == all_shorthands().end() ? nullptr : &*found;
}

}  // namespace skiff::web::css
