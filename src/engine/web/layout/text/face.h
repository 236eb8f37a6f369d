#pragma once

#include "engine/web/layout/text/font.h"

struct hb_font_t;
struct _FcCharSet;

namespace skiff::web::layout {

struct FaceStyle {
  int weight = 400;
  bool is_italic = false;

  bool operator==(const FaceStyle&) const = default;
};

// An installed face, or a web font, which has no `coverage`. Its file is opened on first use. Lengths are in
// ems.
class Face {
 public:
  Face(FontFile file, FaceStyle style, int width, const _FcCharSet* coverage)
      : file_(std::move(file)), style_(style), width_(width), coverage_(coverage) {}

  // Smaller is better. https://drafts.csswg.org/css-fonts/#font-style-matching
  int distance_from(FaceStyle wanted) const;
  const FontFile& file() const { return file_; }
  FaceStyle style() const { return style_; }
  bool covers(char32_t code_point);
  const FontMetrics& metrics();
  // Appends the glyphs of `text`'s bytes from `start` to `end`. Their positions are relative to the pen.
  void shape(std::string_view text, size_t start, size_t end, bool is_rtl, FaceStyle wanted,
             std::vector<Glyph>& glyphs);

 private:
  void open();

  FontFile file_;
  FaceStyle style_;
  int width_;
  const _FcCharSet* coverage_;
  hb_font_t* font_ = nullptr;
  float units_per_em_ = 1000;
  FontMetrics metrics_;
};

}  // namespace skiff::web::layout
