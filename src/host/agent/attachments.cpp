#include "host/agent/attachments.h"

#include <sys/stat.h>

#include "base/strings.h"
#include "base/text_file.h"
#include "host/io/files.h"

namespace skiff::agent {
namespace {

constexpr size_t max_text_bytes = 512U << 10U;
constexpr size_t max_media_bytes = 20U << 20U;

struct Kind {
  std::string_view extension;
  // Empty for text.
  std::string_view media_type;
};

constexpr auto kinds = std::to_array<Kind>({
    {"txt"},
    {"md"},
    {"py"},
    {"js"},
    {"ts"},
    {"json"},
    {"csv"},
    {"html"},
    {"xml"},
    {"png", "image/png"},
    {"jpg", "image/jpeg"},
    {"jpeg", "image/jpeg"},
    {"gif", "image/gif"},
    {"webp", "image/webp"},
    {"heic", "image/heic"},
    {"heif", "image/heif"},
    {"mp3", "audio/mpeg"},
    {"wav", "audio/wav"},
    {"ogg", "audio/ogg"},
    {"m4a", "audio/mp4"},
    {"flac", "audio/flac"},
    {"pdf", "application/pdf"},
});

}  // namespace

Result<void> attach_file(Message& message, const std::string& path) {
  const std::string name = path.substr(path.rfind('/') + 1);
  const std::string extension = name.contains('.') ? to_ascii_lower(name.substr(name.rfind('.') + 1)) : "";
  const auto* kind = std::ranges::find(kinds, extension, &Kind::extension);
  if (kind == kinds.end()) {
    std::vector<std::string_view> known;
    for (const Kind& each : kinds) known.push_back(each.extension);
    return fail(concat("cannot attach ", path, ": its type is not one of ", join(known, ", ")));
  }
  const bool is_text = kind->media_type.empty();
  if (struct stat file{}; stat(path.c_str(), &file) == 0 &&
                          static_cast<size_t>(file.st_size) > (is_text ? max_text_bytes : max_media_bytes))
    return fail(concat("cannot attach ", path, ": it is over ", is_text ? "512 KiB" : "20 MiB"));

  const std::string bytes = TRY(io::read_file(path));
  if (is_text)
    message.text +=
        concat("\n\n<attachment name=", Json(name).dump(), ">\n", decode_text_file(bytes), "\n</attachment>");
  else
    message.attachments.push_back({name, std::string(kind->media_type), base64_encode(bytes)});
  return {};
}

}  // namespace skiff::agent
