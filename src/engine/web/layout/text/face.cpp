#include "engine/web/layout/text/face.h"

#include "engine/web/layout/text/font_libraries.h"

namespace skiff::web::layout {
namespace {

// A signed 16-bit field of an OpenType table, or 0.
float read_field(hb_face_t* face, hb_tag_t table, unsigned offset) {
  const FontLibraries& library = *font_libraries();
  hb_blob_t* blob = library.hb_face_reference_table(face, table);
  unsigned size = 0;
  const auto* bytes = reinterpret_cast<const uint8_t*>(library.hb_blob_get_data(blob, &size));
  const auto value = static_cast<int16_t>(offset + 2 <= size ? bytes[offset] << 8 | bytes[offset + 1] : 0);
  library.hb_blob_destroy(blob);
  return value;
}

}  // namespace

int Face::distance_from(FaceStyle wanted) const {
  const bool is_heavier = style_.weight > wanted.weight;
  const bool is_on_preferred_side = wanted.weight > 500 ? is_heavier : !is_heavier;
  const bool is_near_regular = wanted.weight >= 400 && style_.weight >= wanted.weight && style_.weight <= 500;
  const int side =
      is_near_regular || style_.weight == wanted.weight ? 0 : (is_on_preferred_side ? 1000 : 2000);
  return std::abs(width_ - FC_WIDTH_NORMAL) * 10000 + (style_.is_italic == wanted.is_italic ? 0 : 5000) +
         side + std::abs(style_.weight - wanted.weight);
}

bool Face::covers(char32_t code_point) {
  if (file_.bytes.empty()) return coverage_ && font_libraries()->FcCharSetHasChar(coverage_, code_point);
  open();
  hb_codepoint_t glyph = 0;
  return font_libraries()->hb_font_get_nominal_glyph(font_, code_point, &glyph);
}

void Face::open() {
  if (font_) return;
  const FontLibraries& library = *font_libraries();
  hb_blob_t* blob = file_.bytes.empty() ? library.hb_blob_create_from_file(file_.path.c_str())
                                        : library.hb_blob_create(file_.bytes.data(), file_.bytes.size(),
                                                                 HB_MEMORY_MODE_READONLY, nullptr, nullptr);
  hb_face_t* face = library.hb_face_create(blob, file_.index);
  font_ = library.hb_font_create(face);
  units_per_em_ = library.hb_face_get_upem(face);

  hb_font_extents_t extents{};
  library.hb_font_get_h_extents(font_, &extents);
  hb_codepoint_t x = 0;
  hb_glyph_extents_t x_extents{};
  if (library.hb_font_get_nominal_glyph(font_, 'x', &x))
    library.hb_font_get_glyph_extents(font_, x, &x_extents);
  constexpr hb_tag_t head = HB_TAG('h', 'e', 'a', 'd');
  metrics_ = {.ascent = extents.ascender / units_per_em_,
              .descent = -extents.descender / units_per_em_,
              .line_gap = extents.line_gap / units_per_em_,
              .x_height = x_extents.y_bearing / units_per_em_,
              .average_char_width = read_field(face, HB_TAG('O', 'S', '/', '2'), 2) / units_per_em_,
              .max_char_width = (read_field(face, head, 40) - read_field(face, head, 36)) / units_per_em_};
}

const FontMetrics& Face::metrics() {
  open();
  return metrics_;
}

void Face::shape(std::string_view text, size_t start, size_t end, bool is_rtl, FaceStyle wanted,
                 std::vector<Glyph>& glyphs) {
  open();
  const FontLibraries& library = *font_libraries();
  static hb_buffer_t* const buffer = library.hb_buffer_create();
  library.hb_buffer_clear_contents(buffer);
  library.hb_buffer_add_utf8(buffer, text.data(), text.size(), start, end - start);
  library.hb_buffer_set_direction(buffer, is_rtl ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  library.hb_buffer_guess_segment_properties(buffer);
  library.hb_shape(font_, buffer, nullptr, 0);

  unsigned count = 0;
  const hb_glyph_info_t* shaped = library.hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t* positions = library.hb_buffer_get_glyph_positions(buffer, &count);
  for (unsigned i = 0; i < count; ++i)
    glyphs.push_back({.file = &file_,
                      .id = shaped[i].codepoint,
                      .cluster = shaped[i].cluster,
                      .x = positions[i].x_offset / units_per_em_,
                      .y = -positions[i].y_offset / units_per_em_,
                      .advance = positions[i].x_advance / units_per_em_,
                      .is_synthetic_bold = wanted.weight >= 600 && style_.weight < 600,
                      .is_synthetic_italic = wanted.is_italic && !style_.is_italic});
}

}  // namespace skiff::web::layout
