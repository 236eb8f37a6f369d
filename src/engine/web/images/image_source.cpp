#include "engine/web/images/image_source.h"

#include "base/strings.h"
#include "engine/web/css/cssom/media_list.h"
#include "engine/web/css/syntax/tokenizer.h"
#include "engine/web/css/values/math.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/elements/microsyntaxes.h"

namespace skiff::web {
namespace {

// https://html.spec.whatwg.org/#parse-a-sizes-attribute
double slot_width(const Element& element) {
  const css::ViewportSize viewport = css::viewport_of(element.document());
  const css::TokenList sizes(element.attribute_or_empty("sizes"_atom));
  for (css::TokenStream tokens = sizes.stream(); !tokens.at_end(); tokens.skip(css::TokenType::Comma)) {
    const css::TokenStream entry = tokens.take_until(css::TokenType::Comma).trimmed();
    css::TokenStream last = entry;
    for (css::TokenStream ahead = entry; !ahead.at_end(); ahead.next()) last = ahead;
    const std::optional<css::Value> length = css::parse_numeric(last.peek(), css::Dimension::Length, false);
    const css::LengthContext context{.viewport_width = viewport.width, .viewport_height = viewport.height};
    if (length && MediaList::matches_text(entry.up_to(last).source(), viewport))
      return css::simplify_math(*length, &context).number;
  }
  return viewport.width;
}

// An address may hold commas; only whitespace ends it.
std::vector<ImageSource> parse_srcset(const Element& element) {
  std::vector<ImageSource> candidates;
  for (std::string_view text = element.attribute_or_empty("srcset"_atom);;) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\n\f\r,"), text.size()));
    if (text.empty()) return candidates;
    const std::string_view address = text.substr(0, text.find_first_of(" \t\n\f\r"));
    text.remove_prefix(address.size());
    const std::string_view descriptor = text.substr(0, address.ends_with(',') ? 0 : text.find(','));
    text.remove_prefix(descriptor.size());
    const double number = parse_html_number(descriptor).value_or(1);
    const double density =
        trim(descriptor).ends_with('w') ? number / std::max(slot_width(element), 1.0) : number;
    if (density > 0)
      candidates.push_back({std::string(address.substr(0, address.find_last_not_of(',') + 1)), density});
  }
}

ImageSource best_of(std::vector<ImageSource> candidates) {
  std::ranges::stable_sort(candidates, {}, &ImageSource::density);
  const auto sharp_enough =
      std::ranges::find_if(candidates, [](const ImageSource& each) { return each.density >= 1; });
  return sharp_enough == candidates.end() ? candidates.back() : *sharp_enough;
}

bool is_usable(const Element& source) {
  // Only those that we can also paint.
  const std::string type = to_ascii_lower(trim(source.attribute_or_empty("type"_atom)));
  return source.is_html("source"_atom) && is_one_of(type, {"", "image/png", "image/jpeg", "image/webp"}) &&
         MediaList::matches_text(source.attribute_or_empty("media"_atom),
                                 css::viewport_of(source.document()));
}

}  // namespace

ImageSource select_image_source(const Element& image) {
  if (const Element* picture = image.parent_element(); picture && picture->is_html("picture"_atom)) {
    for (const Element* source = first_element_child(*picture); source != &image;
         source = next_element_sibling(*source))
      if (auto candidates = is_usable(*source) ? parse_srcset(*source) : std::vector<ImageSource>();
          !candidates.empty())
        return best_of(std::move(candidates));
  }
  std::vector<ImageSource> candidates = parse_srcset(image);
  const std::string_view src = trim(image.attribute_or_empty("src"_atom));
  const bool has_widths = image.attribute_or_empty("srcset"_atom).ends_with('w');
  if (!src.empty() && (!has_widths || candidates.empty())) candidates.push_back({std::string(src)});
  return candidates.empty() ? ImageSource{} : best_of(std::move(candidates));
}

}  // namespace skiff::web
