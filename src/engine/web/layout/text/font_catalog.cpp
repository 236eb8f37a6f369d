#include "engine/web/layout/text/font_catalog.h"

#include "base/strings.h"
#include "engine/web/html/settings.h"
#include "engine/web/layout/text/font_libraries.h"

namespace skiff::web::layout {
namespace {

using Choices = std::pair<std::string_view, std::string_view>;

constexpr auto same_metrics = std::to_array<Choices>({
    {"arial", "liberation sans,arimo"},
    {"helvetica", "arial,liberation sans,arimo"},
    {"times new roman", "liberation serif,tinos"},
    {"times", "times new roman,liberation serif,tinos"},
    {"courier new", "liberation mono,cousine"},
    {"courier", "courier new,liberation mono,cousine"},
    {"calibri", "carlito"},
    {"cambria", "caladea"},
});

// Each ends with a family that comes with Skiff.
constexpr auto generic_families = std::to_array<Choices>({
    {"serif", "times new roman,noto serif,dejavu serif,dejavu sans"},
    {"sans-serif", "arial,noto sans,dejavu sans"},
    {"monospace", "dejavu sans mono,noto sans mono,courier new,source code pro"},
    {"system-ui", "noto sans,dejavu sans"},
});

struct Catalog {
  std::deque<Face> faces;
  std::unordered_map<std::string, std::vector<Face*>> families;

  void add(const FontLibraries& library, const FcPattern* font) {
    const auto integer = [&](const char* name, int value) {
      library.FcPatternGetInteger(font, name, 0, &value);
      return value;
    };
    const auto text = [&](const char* name, int index) {
      FcChar8* value = nullptr;
      library.FcPatternGetString(font, name, index, &value);
      return std::string_view(value ? reinterpret_cast<const char*>(value) : "");
    };
    // A variable font is listed once with a range of weights, and again for each named instance.
    const int weight = integer(FC_WEIGHT, -1);
    if (weight < 0 || !is_one_of(text(FC_FONTFORMAT, 0), {"TrueType", "CFF"})) return;
    FcCharSet* coverage = nullptr;
    library.FcPatternGetCharSet(font, FC_CHARSET, 0, &coverage);
    faces.emplace_back(FontFile{std::string(text(FC_FILE, 0)), integer(FC_INDEX, 0)},
                       FaceStyle{library.FcWeightToOpenType(weight), integer(FC_SLANT, 0) != FC_SLANT_ROMAN},
                       integer(FC_WIDTH, FC_WIDTH_NORMAL), coverage);
    for (int i = 0; !text(FC_FAMILY, i).empty(); ++i)
      families[to_ascii_lower(text(FC_FAMILY, i))].push_back(&faces.back());
  }
};

Catalog read_catalog() {
  Catalog catalog;
  const FontLibraries* library = font_libraries();
  if (!library) return catalog;
  const auto escaped = [](std::string_view path) {
    return replace_all(replace_all(path, "&", "&amp;"), "<", "&lt;");
  };
  // A package has its cache in the user's folder, which the host names.
  const char* named_cache = std::getenv("SKIFF_FONT_CACHE");
  const std::string cache = named_cache ? named_cache : library->prefix + "/var/cache/fontconfig";
  const std::string settings =
      concat("<fontconfig><dir>/usr/share/fonts</dir><dir>/usr/local/share/fonts</dir><dir>",
             escaped(library->prefix), "/fonts</dir><cachedir>", escaped(cache), "</cachedir></fontconfig>");
  FcConfig* config = library->FcConfigCreate();
  library->FcConfigParseAndLoadFromMemory(config, reinterpret_cast<const FcChar8*>(settings.c_str()),
                                          FcFalse);
  library->FcConfigBuildFonts(config);
  if (const FcFontSet* fonts = library->FcConfigGetFonts(config, FcSetSystem))
    for (const FcPattern* font : std::span(fonts->fonts, fonts->nfont)) catalog.add(*library, font);
  return catalog;
}

Catalog& catalog() {
  static auto* const known = new Catalog(read_catalog());
  return *known;
}

Face* first_installed(std::span<const Choices> table, std::string_view name, FaceStyle style) {
  const auto row = std::ranges::find(table, name, &Choices::first);
  if (row == table.end()) return nullptr;
  for (const std::string_view family : split(row->second, ','))
    if (Face* face = find_face(family, style)) return face;
  return nullptr;
}

}  // namespace

Face* find_face(std::string_view family, FaceStyle style) {
  const std::string name = to_ascii_lower(family);
  const auto found = catalog().families.find(name);
  if (found == catalog().families.end()) return first_installed(same_metrics, name, style);
  return std::ranges::min(found->second, {},
                          [style](const Face* face) { return face->distance_from(style); });
}

Face* find_generic_face(std::string_view keyword, FaceStyle style) {
  for (const auto& [generic, family] : settings.font_families)
    if (Face* chosen = generic == keyword ? find_face(family, style) : nullptr) return chosen;
  return first_installed(generic_families, keyword, style);
}

Face* find_fallback_face(char32_t code_point, FaceStyle style) {
  Face* best = find_generic_face("system-ui", style);
  if (best && best->covers(code_point)) return best;
  best = nullptr;
  for (Face& face : catalog().faces)
    if ((!best || face.distance_from(style) < best->distance_from(style)) && face.covers(code_point))
      best = &face;
  return best;
}

}  // namespace skiff::web::layout
