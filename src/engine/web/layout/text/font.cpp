#include "engine/web/layout/text/font.h"

#include <unicode/uchar.h>

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/web/css/style/computed_style.h"
#include "engine/web/layout/text/font_catalog.h"
#include "engine/web/layout/text/font_libraries.h"
#include "engine/web/layout/text/web_fonts.h"

namespace skiff::web::layout {

using css::Property;

// The faces that a `font-family` names, and the words that they have shaped. Lengths are in ems.
class FaceList {
 public:
  struct Word {
    float width = 0;
    uint32_t clusters = 0;
  };

  FaceList(const css::Value& families, FaceStyle style) : families_(families), style_(style) {
    if (families == css::ComputedStyle::initial()[css::Property::font_family])
      add(find_generic_face("standard", style));
    for (const css::Value& family : families.layers()) {
      const bool is_generic = family.kind == css::Value::Kind::Keyword;
      if (!is_generic && font_libraries()) add(find_web_face(family.text(), style));
      add(is_generic ? find_generic_face(family.name, style) : find_face(family.text(), style));
    }
    // Chromium's last resorts.
    add(find_generic_face("standard", style));
    add(find_face("Times New Roman", style));
    add(find_generic_face("sans-serif", style));
    space_ = measure(" ");
  }

  static FaceList& of(const css::Value& families, FaceStyle style) {
    for (FaceList* list : recent)
      if (list && list->style_ == style && list->families_ == families) return *list;
    auto& list = all()[concat(style.weight, style.is_italic ? "i" : " ", families.serialize())];
    if (!list) list = std::make_unique<FaceList>(families, style);
    std::shift_right(recent.begin(), recent.end(), 1);
    return *(recent.front() = list.get());
  }

  static void forget_all() {
    recent = {};
    all().clear();
  }

  FontMetrics metrics() const {
    return faces_.empty() ? FontMetrics{0.9, 0.2, 0, 0.5, 0.5, 1} : faces_.front()->metrics();
  }
  const Word& space() const { return space_; }

  // Between a space and an ASCII character.
  float kerning(char c, bool is_after_space) {
    if (c <= ' ' || c > '~') return 0;
    std::optional<float>& known = kerning_[c * 2 + is_after_space];
    if (!known)
      known = measure(is_after_space ? concat(' ', c) : concat(c, ' ')).width - word({&c, 1}).width -
              space_.width;
    return *known;
  }

  Word word(std::string_view text) {
    if (const auto found = words_.find(text); found != words_.end()) return found->second;
    if (words_.size() == max_words) words_.clear();
    return text.size() > max_word_size ? measure(text) : words_.emplace(text, measure(text)).first->second;
  }

  std::vector<Glyph> shape(std::string_view text, bool is_rtl) {
    std::vector<Glyph> glyphs;
    Face* face = nullptr;
    size_t start = 0;
    const auto shape_until = [&](size_t end) {
      const size_t known = glyphs.size();
      if (face) face->shape(text, start, end, is_rtl, style_, glyphs);
      if (is_rtl) std::rotate(glyphs.begin(), glyphs.begin() + known, glyphs.end());
      start = end;
    };
    for (size_t at = 0, next = 0; at < text.size() && !faces_.empty(); at = next) {
      const char32_t c = next_code_point(text, next);
      Face* wanted = face && joins_previous(c) ? face : face_for(c);
      if (wanted != face) shape_until(at);
      face = wanted;
    }
    shape_until(text.size());
    return glyphs;
  }

 private:
  static constexpr size_t max_words = 20000;
  static constexpr size_t max_word_size = 200;

  static inline std::array<FaceList*, 8> recent{};
  static std::unordered_map<std::string, std::unique_ptr<FaceList>>& all() {
    static auto& lists = *new std::unordered_map<std::string, std::unique_ptr<FaceList>>;
    return lists;
  }

  static bool joins_previous(char32_t c) {
    return c > 0x7F && (u_hasBinaryProperty(c, UCHAR_GRAPHEME_EXTEND) ||
                        u_hasBinaryProperty(c, UCHAR_DEFAULT_IGNORABLE_CODE_POINT));
  }

  void add(Face* face) {
    if (face && !std::ranges::contains(faces_, face)) faces_.push_back(face);
  }

  Face* face_for(char32_t c) {
    for (Face* face : faces_)
      if (face->covers(c)) return face;
    Face*& fallback = fallbacks_[c];
    if (!fallback) fallback = find_fallback_face(c, style_);
    if (!fallback) fallback = faces_.front();
    return fallback;
  }

  Word measure(std::string_view text) {
    Word word;
    for (const Glyph& glyph : shape(text, false)) word.width += glyph.advance;
    for (size_t at = 0; at < text.size();) word.clusters += joins_previous(next_code_point(text, at)) ? 0 : 1;
    return word;
  }

  css::Value families_;
  FaceStyle style_;
  std::vector<Face*> faces_;
  std::unordered_map<char32_t, Face*> fallbacks_;
  std::unordered_map<std::string, Word, StringHash, std::equal_to<>> words_;
  Word space_;
  std::array<std::optional<float>, 256> kerning_;
};

namespace {

constexpr float max_font_size = 10000;

// Each space, and each run between spaces.
std::string_view next_word(std::string_view text, size_t at) {
  return text.substr(at, text[at] == ' ' ? 1 : text.find(' ', at) - at);
}

float spacing(const css::ComputedStyle& style, Property property) {
  return std::clamp(style[property].to_px(style.font_size()).value_or(0), -max_font_size, max_font_size);
}

}  // namespace

void forget_chosen_faces() { FaceList::forget_all(); }

Font::Font(const css::ComputedStyle& style)
    : faces_(&FaceList::of(style[Property::font_family],
                           {static_cast<int>(std::clamp(style.number(Property::font_weight), 1.F, 1000.F)),
                            !style[Property::font_style].is("normal"_atom)})),
      size_(std::floor(std::min(style.font_size(), max_font_size) * 100) / 100),
      letter_spacing_(spacing(style, Property::letter_spacing)),
      word_spacing_(spacing(style, Property::word_spacing)) {}

FontMetrics Font::metrics() const {
  const FontMetrics em = faces_->metrics();
  return {std::round(em.ascent * size_),   std::round(em.descent * size_),
          std::round(em.line_gap * size_), em.x_height * size_,
          em.average_char_width * size_,   std::round(em.max_char_width * size_)};
}

float Font::space_kerning(std::string_view text, size_t at) const {
  return size_ * ((at > 0 ? faces_->kerning(text[at - 1], false) : 0) +
                  (at + 1 < text.size() ? faces_->kerning(text[at + 1], true) : 0));
}

float Font::width_of(std::string_view text) const {
  float width = 0;
  for (size_t at = 0; at < text.size();) {
    const std::string_view part = next_word(text, at);
    const FaceList::Word word = part == " " ? faces_->space() : faces_->word(part);
    width += word.width * size_ + word.clusters * letter_spacing_ +
             (part == " " ? word_spacing_ + space_kerning(text, at) : 0);
    at += part.size();
  }
  return width;
}

std::vector<Glyph> Font::shape(std::string_view text, bool is_rtl) const {
  std::vector<std::string_view> words;
  for (size_t at = 0; at < text.size(); at += words.back().size()) words.push_back(next_word(text, at));
  if (is_rtl) std::ranges::reverse(words);

  std::vector<Glyph> glyphs;
  float pen = 0;
  for (const std::string_view word : words) {
    for (Glyph glyph : faces_->shape(word, is_rtl)) {
      glyph.cluster += word.data() - text.data();
      glyph.x = pen + glyph.x * size_;
      glyph.y *= size_;
      if (glyph.advance != 0) glyph.advance = glyph.advance * size_ + letter_spacing_;
      if (word == " ") glyph.advance += word_spacing_ + space_kerning(text, glyph.cluster);
      pen += glyph.advance;
      glyphs.push_back(glyph);
    }
  }
  return glyphs;
}

}  // namespace skiff::web::layout
