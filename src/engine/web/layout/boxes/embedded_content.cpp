#include "engine/web/layout/boxes/embedded_content.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/web/dom/document.h"
#include "engine/web/file/blob.h"
#include "engine/web/file/file_list.h"
#include "engine/web/html/elements/microsyntaxes.h"
#include "engine/web/html/forms/html_input_element.h"
#include "engine/web/html/forms/html_select_element.h"
#include "engine/web/images/image_loader.h"
#include "engine/web/images/image_size.h"
#include "engine/web/layout/formatting/line_box.h"

namespace skiff::web::layout {
namespace {

constexpr Size default_object_size{300, 150};
constexpr float drop_down_arrow_width = 20;
constexpr float text_area_gutter = 15;

float positive_attribute(const Element& element, Atom name, float fallback) {
  const int64_t value = parse_html_integer(element.attribute_or_empty(name)).value_or(0);
  return value > 0 ? std::min<float>(value, 100000) : fallback;
}

NaturalSize with_ratio(float width, float height) {
  return {width, height, width > 0 && height > 0 ? std::optional(width / height) : std::nullopt};
}

// An inline element that is one rectangle on its line.
void make_atomic(Box& box) {
  if (box.kind == BoxKind::Inline || box.kind >= BoxKind::RowGroup) box.kind = BoxKind::Flow;
  box.is_cell = false;
  box.shrinks_to_fit = true;
}

void make_replaced(Box& box, NaturalSize size) {
  make_atomic(box);
  box.kind = BoxKind::Replaced;
  box.natural = size;
}

void read_image(Box& box, Element& image) {
  if (const std::optional<ImageSize> size = natural_size(image))
    return make_replaced(box, with_ratio(size->width, size->height));
  const NaturalSize declared =
      with_ratio(positive_attribute(image, "width"_atom, 0), positive_attribute(image, "height"_atom, 0));
  const bool has_size = !box[Property::width].is("auto"_atom) || !box[Property::height].is("auto"_atom);
  const ImageLoader& loader = ImageLoader::noticed(image);
  if (!loader.is_complete()) return make_replaced(box, {0, 0, declared.ratio});
  if (!image.attribute_or_empty("alt"_atom).empty() && !(has_size && box.is_quirky)) {
    box.is_alternative_text = box.kind == BoxKind::Inline;
    if (box.is_alternative_text) make_atomic(box);
    return;
  }
  const float side = loader.resource() && !image.has_attribute("alt"_atom) ? broken_image_size : 0;
  make_replaced(box, {side, side, declared.ratio});
}

NaturalSize svg_size(const Element& svg) {
  const auto length = [&svg](Atom name) -> std::optional<float> {
    const std::string_view text = svg.attribute_or_empty(name);
    const std::optional<double> number = text.contains('%') ? std::nullopt : parse_html_number(text);
    return number && *number >= 0 ? std::optional<float>(std::min<double>(*number, max_length))
                                  : std::nullopt;
  };
  NaturalSize size{length("width"_atom), length("height"_atom)};
  if (size.width && size.height) return with_ratio(*size.width, *size.height);
  const std::string view_box = replace_all(svg.attribute_or_empty("viewBox"_atom), ",", " ");
  if (const std::vector<std::string_view> parts = split_on_whitespace(view_box); parts.size() == 4)
    size.ratio =
        with_ratio(parse_html_number(parts[2]).value_or(0), parse_html_number(parts[3]).value_or(0)).ratio;
  if (size.ratio) return size;
  return {size.width.value_or(default_object_size.width), size.height.value_or(default_object_size.height)};
}

float average_char_width(const Font& font) {
  const float average = font.metrics().average_char_width;
  return std::max(average, std::round(average));
}

std::string_view date_pattern(InputType type) {
  switch (type) {
    case InputType::Date: return "mm/dd/yyyy";
    case InputType::Month: return "--------- ----";
    case InputType::Week: return "Week --, ----";
    case InputType::Time: return "--:-- --";
    case InputType::DateTimeLocal: return "mm/dd/yyyy, --:-- --";
    default: return {};
  }
}

void read_field(Box& box, const HTMLInputElement& input) {
  const Font font(box.style());
  const float average = average_char_width(font);
  box.natural.height = std::max(line_height_of(box.style()), font.metrics().line_spacing());
  if (const std::string_view pattern = date_pattern(input.input_type()); !pattern.empty()) {
    // With the padding of each part, and the picker's button.
    box.natural.width = font.width_of(pattern) + 2.5F * font.size() + 6;
    *box.natural.height += 2;
  } else if (input.input_type() == InputType::File) {
    box.natural.width = 253;
    box.natural.height = std::max(*box.natural.height, font.metrics().line_spacing() + 6);
  } else if (!box[Property::field_sizing].is("content"_atom)) {
    box.natural.width = std::ceil(average * positive_attribute(input, "size"_atom, 20) +
                                  std::max(0.F, font.metrics().max_char_width - average));
  }
  box.is_single_line_field = true;
}

void read_input(Box& box, HTMLInputElement& input) {
  const InputType type = input.input_type();
  const float check_size = box[Property::appearance].is("none"_atom) ? 0 : 13;
  if (is_checkable(type)) return make_replaced(box, {check_size, check_size});
  if (type == InputType::Range) return make_replaced(box, {129, 16});
  if (type == InputType::Color) return make_replaced(box, {44, 23});
  make_atomic(box);
  if (type == InputType::Image) return read_image(box, input);
  box.kind = BoxKind::Flow;
  box.centers_content = true;
  box.white_space = {true, false, false};
  if (is_typed_into(type) || type == InputType::File) read_field(box, input);
}

bool is_list_box(const HTMLSelectElement& select) {
  return positive_attribute(select, "size"_atom, select.is_multiple() ? 4 : 1) > 1;
}

void read_select(Box& box, const HTMLSelectElement& select) {
  make_atomic(box);
  box.kind = BoxKind::Flow;
  const Font font(box.style());
  if (is_list_box(select)) {
    const float row = std::max(font.metrics().line_spacing(), 1.2F * font.size()) + 1;
    box.natural.height = std::round(row) * positive_attribute(select, "size"_atom, 4);
    box.is_scroll_container = box.clips_x = box.clips_y = true;
    return;
  }
  float widest = 0;
  for (uint32_t i = 0; const HTMLOptionElement* option = select.item(i); ++i) {
    const float indent = option->parent_node()->is_html("optgroup"_atom) ? font.width_of("    ") : 0;
    widest = std::max(widest, indent + font.width_of(option->label()));
  }
  const bool is_native = !box[Property::appearance].is("none"_atom);
  box.natural = {std::ceil(widest) + (is_native ? drop_down_arrow_width : 0),
                 is_native ? font.metrics().line_spacing() + 2 : line_height_of(box.style())};
  box.centers_content = box.is_single_line_field = box.clips_x = box.clips_y = true;
  box.white_space = {true, false, false};
}

void read_text_area(Box& box, const Element& area) {
  make_atomic(box);
  box.kind = BoxKind::Flow;
  if (box[Property::field_sizing].is("content"_atom)) return;
  box.natural = {
      std::ceil(average_char_width(Font(box.style())) * positive_attribute(area, "cols"_atom, 20)) +
          text_area_gutter,
      line_height_of(box.style()) * positive_attribute(area, "rows"_atom, 2)};
}

ShownText value_or_placeholder(const Element& field, std::string value) {
  if (!value.empty()) return {std::move(value)};
  return {std::string(field.attribute_or_empty("placeholder"_atom)), true};
}

ShownText text_of_input(const HTMLInputElement& input) {
  const InputType type = input.input_type();
  std::string value = input.value();
  if (type == InputType::Image) return {std::string(input.attribute_or_empty("alt"_atom))};
  if (type == InputType::File)
    return {concat("Choose File  ", value.empty() ? "No file chosen" : value.substr(value.rfind('\\') + 1))};
  if (type == InputType::Submit && !input.has_attribute("value"_atom)) return {"Submit"};
  if (type == InputType::Reset && !input.has_attribute("value"_atom)) return {"Reset"};
  if (value.empty() && !date_pattern(type).empty()) return {std::string(date_pattern(type))};
  if (type == InputType::Password) value = replace_all(std::string(utf16_length(value), '*'), "*", "•");
  return value_or_placeholder(input, std::move(value));
}

void read_html_element(Box& box, Element& element) {
  const Atom name = element.local_name();
  if (name == "br"_atom) {
    box.kind = BoxKind::LineBreak;
    box.is_inline_level = true;
    box.is_floating = false;
    box.position = Position::Static;
  } else if (name == "img"_atom) {
    read_image(box, element);
  } else if (name == "input"_atom) {
    read_input(box, static_cast<HTMLInputElement&>(element));
  } else if (name == "select"_atom) {
    read_select(box, static_cast<HTMLSelectElement&>(element));
  } else if (name == "textarea"_atom) {
    read_text_area(box, element);
  } else if (name == "button"_atom) {
    make_atomic(box);
    box.centers_content = true;
  } else if (name == "canvas"_atom) {
    make_replaced(box, with_ratio(positive_attribute(element, "width"_atom, default_object_size.width),
                                  positive_attribute(element, "height"_atom, default_object_size.height)));
  } else if (name == "video"_atom) {
    make_replaced(box, with_ratio(default_object_size.width, default_object_size.height));
  } else if (name == "iframe"_atom || name == "embed"_atom ||
             (name == "object"_atom && !element.first_child())) {
    make_replaced(box, {default_object_size.width, default_object_size.height});
  } else if (name == "audio"_atom) {
    make_replaced(box, {300, 54});
  } else if (name == "progress"_atom || name == "meter"_atom) {
    make_replaced(box, {0, 0});
  } else if (name == "fieldset"_atom) {
    if (box.kind == BoxKind::Inline) box.kind = BoxKind::Flow;
    box.is_fieldset = box.is_formatting_root = true;
  } else if (name == "legend"_atom && element.parent_node()->is_html("fieldset"_atom) && box.is_in_flow()) {
    make_atomic(box);
    box.is_legend = true;
    box.is_inline_level = false;
  }
}

}  // namespace

void read_element_traits(Box& box) {
  Element& element = *box.element;
  box.is_in_top_layer =
      element.has_state(ElementState::Modal) || element.has_state(ElementState::PopoverOpen);
  if (box.is_in_top_layer && !box.is_out_of_flow()) box.position = Position::Absolute;
  box.is_formatting_root = element.parent_node()->is_document();
  if (element.is_html_element())
    read_html_element(box, element);
  else if (element.local_name() == "svg"_atom)
    make_replaced(box, svg_size(element));
}

std::optional<ShownText> text_shown_by(const Box& box) {
  const Element& element = *box.element;
  if (element.is_html("input"_atom)) return text_of_input(static_cast<const HTMLInputElement&>(element));
  if (element.is_html("img"_atom)) return ShownText{std::string(element.attribute_or_empty("alt"_atom))};
  if (element.is_html("textarea"_atom))
    return value_or_placeholder(element, static_cast<const TextControl&>(element).value());
  if (!element.is_html("select"_atom) || !box.is_single_line_field) return std::nullopt;
  const auto& select = static_cast<const HTMLSelectElement&>(element);
  const HTMLOptionElement* chosen = select.item(select.selected_index());
  return ShownText{
      concat(box[Property::appearance].is("none"_atom) ? "" : " ", chosen ? chosen->label() : "")};
}

}  // namespace skiff::web::layout
