#pragma once

#include <fontconfig/fontconfig.h>
#include <harfbuzz/hb.h>

// Fontconfig and HarfBuzz are loaded on first use, so that a tab that needs no layout does not pay for them.
namespace skiff::web::layout {

// clang-format off
#define SKIFF_FONTCONFIG_FUNCTIONS(X) \
  X(FcConfigCreate) X(FcConfigParseAndLoadFromMemory) X(FcConfigBuildFonts) X(FcConfigGetFonts) \
  X(FcPatternGetString) X(FcPatternGetInteger) X(FcPatternGetCharSet) X(FcCharSetHasChar) \
  X(FcWeightToOpenType)

#define SKIFF_HARFBUZZ_FUNCTIONS(X) \
  X(hb_blob_create_from_file) X(hb_blob_get_data) X(hb_blob_destroy) X(hb_face_create) \
  X(hb_face_get_upem) X(hb_face_reference_table) X(hb_font_create) X(hb_font_get_h_extents) \
  X(hb_font_get_nominal_glyph) X(hb_font_get_glyph_extents) X(hb_buffer_create) \
  X(hb_buffer_clear_contents) X(hb_buffer_add_utf8) X(hb_buffer_set_direction) \
  X(hb_buffer_guess_segment_properties) X(hb_buffer_get_glyph_infos) \
  X(hb_buffer_get_glyph_positions) X(hb_shape) X(hb_blob_create)
// clang-format on

struct FontLibraries {
#define SKIFF_DECLARE(name) decltype(&::name) name = nullptr;
  SKIFF_FONTCONFIG_FUNCTIONS(SKIFF_DECLARE)
  SKIFF_HARFBUZZ_FUNCTIONS(SKIFF_DECLARE)
#undef SKIFF_DECLARE
  // The folder above the libraries'.
  std::string prefix;
};

// Null if they cannot be loaded.
const FontLibraries* font_libraries();

}  // namespace skiff::web::layout
