// Clicking, clearing and typing into an element, and the files that a client sends for it.
#include <zlib.h>

#include "base/strings.h"
#include "host/io/files.h"
#include "host/serve/webdriver/command.h"

namespace skiff::serve::webdriver {
namespace {

using driver::Element;
using driver::Obstacle;
using driver::Purpose;

constexpr size_t max_upload_bytes = 256U << 20U;

Task<Result<driver::Aim>> aim(const Element& element, Purpose purpose, io::Milliseconds patience) {
  const driver::Target target{.backend_node_id = CO_TRY(element.backend_id())};
  const Result<driver::Aim> aimed = co_await aim_at(element.tab(), target, purpose, patience);
  if (aimed) co_return aimed;
  const std::string reason = aimed.error().message.substr(aimed.error().message.find("): ") + 3);
  switch (driver::obstacle_in(aimed.error())) {
    case Obstacle::Other: co_return aimed;
    case Obstacle::Gone: co_return refuse("stale element reference", "it is no longer in the document");
    case Obstacle::Covered: co_return refuse("element click intercepted", reason);
    default: co_return refuse("element not interactable", reason);
  }
}

Outcome click(const Command& command) {
  Session& session = command.session;
  const Element element = CO_TRY(session.resolve(command.path_values[0]));
  const std::string kind = CO_TRY(element.ask("controlKind")).string();
  if (kind == "file")
    co_return refuse("invalid argument", "a file input cannot be clicked; send it the paths as keys");
  if (kind == "option") {
    CO_TRY(aim(CO_TRY(element.ask_for_node("containerOf")), Purpose::Scroll, session.timeout("implicit")));
    CO_UNWRAP(driver::tolerate_effects(co_await element.ask("clickOption")));
  } else {
    // As for hovering, since a click on a disabled control is no error here.
    const driver::Point point = CO_TRY(aim(element, Purpose::Hover, session.timeout("implicit"))).point;
    CO_TRY(click_at(element.tab(), point, {}));
  }
  CO_TRY(session.await_navigation());
  co_return Json();
}

Outcome clear(const Command& command) {
  const Element element = CO_TRY(command.session.resolve(command.path_values[0]));
  if (!CO_TRY(element.ask("canBeCleared")).boolean())
    co_return refuse("invalid element state", "it is not editable");
  CO_TRY(aim(element, Purpose::Focus, command.session.timeout("implicit")));
  CO_UNWRAP(driver::tolerate_effects(co_await element.ask("clearValue")));
  co_return Json();
}

Outcome choose_files(const Element& input, const std::string& text) {
  Json files;
  for (const std::string_view path : split(text, '\n')) {
    if (!path.starts_with('/') || !io::is_regular_file(std::string(path)))
      co_return refuse("invalid argument", concat("there is no file at ", path));
    files.push(path);
  }
  if (files.is_null() || (files.items().size() > 1 && !CO_TRY(input.ask("takesManyFiles")).boolean()))
    co_return refuse("invalid argument", "the input takes one file");
  CO_UNWRAP(driver::tolerate_effects(
      co_await input.tab().call("DOM.setFileInputFiles", input.reference().set("files", files))));
  co_return Json();
}

Outcome send_keys(const Command& command) {
  Session& session = command.session;
  const std::string text = CO_UNWRAP(command.text("text"));
  const Element element = CO_TRY(session.resolve(command.path_values[0]));
  const bool takes_files = CO_TRY(element.ask("controlKind")).string() == "file";
  if (!takes_files || session.capabilities["strictFileInteractability"].boolean())
    CO_TRY(aim(element, Purpose::Focus, session.timeout("implicit")));
  if (takes_files) co_return co_await choose_files(element, text);
  const Result<Json> value = co_await element.ask("prepareForKeys", {text});
  if (!value && value.error().kind == driver::not_actionable)
    co_return refuse("element not interactable", value.error().message);
  if (CO_UNWRAP(value).is_string())
    CO_TRY(commit_text(element, value->string()));
  else
    CO_TRY(InputState().type(element.tab(), text));
  CO_TRY(session.await_navigation());
  co_return Json();
}

Result<std::string> inflate_raw(std::string_view packed) {
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.data())),
                  .avail_in = static_cast<uInt>(packed.size())};
  int status = inflateInit2(&stream, -MAX_WBITS);
  std::string bytes;
  while (status == Z_OK && stream.total_out < max_upload_bytes) {
    bytes.resize(std::max<size_t>(2 * bytes.size(), 1U << 16U));
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data()) + stream.total_out;
    stream.avail_out = static_cast<uInt>(bytes.size() - stream.total_out);
    status = inflate(&stream, Z_NO_FLUSH);
  }
  bytes.resize(stream.total_out);
  inflateEnd(&stream);
  if (status != Z_STREAM_END)
    return refuse("invalid argument", "the archive is damaged, or its file is over 256 MiB");
  return bytes;
}

// Selenium sends a file for an input ahead, as the one entry of a ZIP archive.
Outcome receive_file(const Command& command) {
  constexpr size_t header_bytes = 30;
  const std::string archive = base64_decode(CO_UNWRAP(command.text("file"))).value_or("");
  const auto number_at = [&archive](size_t at) {
    return static_cast<uint8_t>(archive[at]) + (size_t{256} * static_cast<uint8_t>(archive[at + 1]));
  };
  const size_t start =
      archive.size() < header_bytes ? SIZE_MAX : header_bytes + number_at(26) + number_at(28);
  if (!archive.starts_with("PK\3\4") || start > archive.size())
    co_return refuse("invalid argument", "'file' must be a ZIP archive in base64");
  std::string name = archive.substr(header_bytes, number_at(26));
  name.erase(0, name.find_last_of("/\\") + 1);
  if (is_one_of(name, {"", ".", ".."}) || name.contains('\0'))
    co_return refuse("invalid argument", "the archive's entry is no file");
  const std::string content = number_at(8) == 0
                                  ? archive.substr(start, number_at(18) + (number_at(20) << 16U))
                                  : CO_UNWRAP(inflate_raw(std::string_view(archive).substr(start)));
  const std::string path =
      concat(CO_UNWRAP(command.session.scratch_folder()), '/', io::random_hex(4), '/', name);
  CO_UNWRAP(io::write_file(path, content, io::FileAccess::OwnerOnly));
  co_return path;
}

}  // namespace

Routes interaction_commands() {
  return {{"POST element/*/click", click},
          {"POST element/*/clear", clear},
          {"POST element/*/value", send_keys},
          {"POST se/file", receive_file}};
}

}  // namespace skiff::serve::webdriver
