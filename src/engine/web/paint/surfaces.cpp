#include "engine/web/paint/surfaces.h"

#include <cairo/cairo-pdf.h>
#include <turbojpeg.h>
#include <webp/decode.h>
#include <webp/encode.h>

#include "base/strings.h"
#include "engine/web/paint/libraries.h"
#include "engine/web/paint/vision.h"

namespace skiff::web::paint {
namespace {

// The first is cairo's limit; the second is 400 MB.
constexpr double max_side = 32767;
constexpr double max_pixels = 100e6;

using Jpeg = std::unique_ptr<void, void (*)(tjhandle)>;

Surface own(cairo_surface_t* surface) {
  const Surface owned(surface, LAZY(cairo_surface_destroy));
  return LAZY(cairo_surface_status)(surface) == CAIRO_STATUS_SUCCESS ? owned : nullptr;
}

cairo_status_t append_to_string(void* file, const unsigned char* bytes, unsigned size) {
  static_cast<std::string*>(file)->append(reinterpret_cast<const char*>(bytes), size);
  return CAIRO_STATUS_SUCCESS;
}

cairo_status_t take_from_view(void* view, unsigned char* bytes, unsigned size) {
  auto& rest = *static_cast<std::string_view*>(view);
  if (size > rest.size()) return CAIRO_STATUS_READ_ERROR;
  std::memcpy(bytes, rest.data(), size);
  rest.remove_prefix(size);
  return CAIRO_STATUS_SUCCESS;
}

struct Pixels {
  explicit Pixels(const Surface& bitmap)
      : data(LAZY(cairo_image_surface_get_data)(bitmap.get())),
        width(LAZY(cairo_image_surface_get_width)(bitmap.get())),
        height(LAZY(cairo_image_surface_get_height)(bitmap.get())),
        stride(LAZY(cairo_image_surface_get_stride)(bitmap.get())) {}

  std::span<unsigned char> bytes() const { return {data, static_cast<size_t>(stride) * height}; }

  unsigned char* data;
  int width;
  int height;
  int stride;
};

bool decode_jpeg(std::span<const unsigned char> bytes, const Pixels& out) {
  const Jpeg decoder(LAZY(tjInitDecompress)(), LAZY(tj3Destroy));
  return decoder && LAZY(tjDecompress2)(decoder.get(), bytes.data(), bytes.size(), out.data, out.width,
                                        out.stride, out.height, TJPF_BGRA, 0) == 0;
}

bool decode_webp(std::span<const unsigned char> bytes, const Pixels& out) {
  if (!LAZY(WebPDecodeBGRAInto)(bytes.data(), bytes.size(), out.data, out.bytes().size(), out.stride))
    return false;
  // cairo wants colours multiplied by their alpha.
  for (size_t at = 0; at < out.bytes().size(); at += 4)
    for (size_t channel = 0; channel < 3; ++channel)
      out.data[at + channel] = out.data[at + channel] * out.data[at + 3] / 255;
  return true;
}

}  // namespace

Result<Surface> make_bitmap(double width, double height) {
  width = std::max(std::round(width), 1.0);
  height = std::max(std::round(height), 1.0);
  const bool fits = width <= max_side && height <= max_side && width * height <= max_pixels;
  Surface bitmap = fits ? own(LAZY(cairo_image_surface_create)(CAIRO_FORMAT_ARGB32, static_cast<int>(width),
                                                               static_cast<int>(height)))
                        : nullptr;
  if (!bitmap)
    return fail(concat("a picture of ", width, 'x', height, " pixels is too large; the limit is ", max_side,
                       " a side and ", max_pixels, " in all"));
  return bitmap;
}

Surface decode_bitmap(std::string_view bytes, const ImageHeader& header) {
  if (double{header.size.width} * header.size.height > max_pixels) return nullptr;
  if (header.format == ImageFormat::Png)
    return own(LAZY(cairo_image_surface_create_from_png_stream)(take_from_view, &bytes));
  if (header.format != ImageFormat::Jpeg && header.format != ImageFormat::WebP) return nullptr;
  Surface bitmap = make_bitmap(header.size.width, header.size.height).value_or(nullptr);
  const std::span data(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  if (!bitmap || !(header.format == ImageFormat::Jpeg ? decode_jpeg : decode_webp)(data, Pixels(bitmap)))
    return nullptr;
  LAZY(cairo_surface_mark_dirty)(bitmap.get());
  return bitmap;
}

Result<std::string> encode_png(const Surface& bitmap) {
  std::string file;
  if (LAZY(cairo_surface_write_to_png_stream)(bitmap.get(), append_to_string, &file) != CAIRO_STATUS_SUCCESS)
    return fail("cannot encode the PNG");
  return file;
}

Result<std::string> encode_jpeg(const Surface& bitmap, int quality) {
  LAZY(cairo_surface_flush)(bitmap.get());
  const Pixels pixels(bitmap);
  const Jpeg encoder(LAZY(tjInitCompress)(), LAZY(tj3Destroy));
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  const bool is_encoded =
      encoder && LAZY(tjCompress2)(encoder.get(), pixels.data, pixels.width, pixels.stride, pixels.height,
                                   TJPF_BGRX, &bytes, &size, TJSAMP_420, std::clamp(quality, 1, 100), 0) == 0;
  const std::unique_ptr<void, void (*)(void*)> owned(bytes, LAZY(tj3Free));
  if (!is_encoded) return fail("cannot encode the JPEG");
  return std::string(reinterpret_cast<const char*>(bytes), size);
}

Result<std::string> encode_webp(const Surface& bitmap, int quality) {
  LAZY(cairo_surface_flush)(bitmap.get());
  const Pixels pixels(bitmap);
  std::vector<unsigned char> straight(pixels.bytes().begin(), pixels.bytes().end());
  for (size_t at = 0; at < straight.size(); at += 4)
    for (size_t channel = 0; channel < 3 && straight[at + 3] > 0; ++channel)
      straight[at + channel] = straight[at + channel] * 255 / straight[at + 3];
  uint8_t* bytes = nullptr;
  const size_t size = LAZY(WebPEncodeBGRA)(straight.data(), pixels.width, pixels.height, pixels.stride,
                                           static_cast<float>(quality), &bytes);
  const std::unique_ptr<void, void (*)(void*)> owned(bytes, LAZY(WebPFree));
  if (size == 0) return fail("cannot encode the WebP image, which has at most 16383 pixels a side");
  return std::string(reinterpret_cast<const char*>(bytes), size);
}

void apply_vision_deficiency(const Surface& bitmap, std::string_view deficiency, double scale) {
  LAZY(cairo_surface_flush)(bitmap.get());
  const Pixels pixels(bitmap);
  impair(pixels.bytes(), pixels.width, deficiency, scale);
  LAZY(cairo_surface_mark_dirty)(bitmap.get());
}

Surface make_pdf(std::string& file, double width, double height) {
  return own(LAZY(cairo_pdf_surface_create_for_stream)(append_to_string, &file, width, height));
}

}  // namespace skiff::web::paint
