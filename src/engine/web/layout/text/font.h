#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace skiff::web::css {
class ComputedStyle;
}

namespace skiff::web::layout {

// A face in a font file. It lasts as long as the process, so its address may be a key.
struct FontFile {
  std::string path;
  // As FT_New_Face() takes it.
  int index = 0;
  // A web font has these and no path.
  std::string bytes;
};

struct Glyph {
  // It differs from its neighbours' where a fallback font stands in.
  const FontFile* file = nullptr;
  uint32_t id = 0;
  // The byte in the text at which its characters begin.
  uint32_t cluster = 0;
  // From the left end of the baseline.
  float x = 0;
  float y = 0;
  float advance = 0;
  // The file has no such face, so the painter thickens or slants this one.
  bool is_synthetic_bold = false;
  bool is_synthetic_italic = false;
};

struct FontMetrics {
  float ascent = 0;
  float descent = 0;
  float line_gap = 0;
  float x_height = 0;
  float average_char_width = 0;
  float max_char_width = 0;

  float height() const { return ascent + descent; }
  float line_spacing() const { return ascent + descent + line_gap; }
};

// A style's families at its size, weight, slant and spacing. The first use loads the font libraries.
class Font {
 public:
  explicit Font(const css::ComputedStyle& style);

  float size() const { return size_; }
  FontMetrics metrics() const;
  // Of text on one line. Words are shaped one by one, and remembered.
  float width_of(std::string_view text) const;
  // How the characters beside the space at byte `at` change its width.
  float space_kerning(std::string_view text, size_t at) const;
  // From left to right.
  std::vector<Glyph> shape(std::string_view text, bool is_rtl = false) const;

 private:
  class FaceList* faces_;
  float size_;
  float letter_spacing_;
  float word_spacing_;
};

// For when a family may have come to mean another face. No Font may be alive.
void forget_chosen_faces();

}  // namespace skiff::web::layout
