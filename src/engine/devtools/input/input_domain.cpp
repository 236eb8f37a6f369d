#include "base/strings.h"
#include "base/unicode.h"
#include "engine/devtools/input/given_files.h"
#include "engine/devtools/input/touch_input.h"
#include "engine/devtools/session.h"
#include "engine/page/page.h"
#include "engine/web/html/user_activation.h"
#include "engine/web/html/window.h"
#include "engine/web/input/drag.h"
#include "engine/web/input/keyboard.h"
#include "engine/web/input/mouse.h"

namespace skiff::devtools {
namespace {

constexpr size_t max_key_text_units = 3;
constexpr uint32_t keypad_location = 3;

// A client may give a key as the control character that it types.
std::string_view key_name(std::string_view key) {
  static constexpr auto names = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"\b", "Backspace"}, {"\t", "Tab"}, {"\r", "Enter"}, {"\x1b", "Escape"}, {"\x7f", "Delete"}});
  for (const auto& [character, name] : names)
    if (key == character) return name;
  return key;
}

class InputDomain final : public Domain {
 public:
  using Domain::Domain;
  ~InputDomain() override {
    std::erase(ignoring, this);
    if (intercepts_drags_) web::Mouse::on_drag_intercepted = nullptr;
  }

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    const auto is_here = [this](const InputDomain* other) { return &other->page() == &page(); };
    if (is_one_of(method, {"dispatchMouseEvent", "dispatchKeyEvent", "dispatchTouchEvent",
                           "synthesizeScrollGesture"}) &&
        std::ranges::any_of(ignoring, is_here))
      return Json();
    page().main_frame().mark_window_seen();
    const js::RealmScope scope(page().main_frame().window().main_realm());
    return dispatch(method, command,
                    {{"dispatchMouseEvent", &InputDomain::dispatch_mouse_event},
                     {"dispatchKeyEvent", &InputDomain::dispatch_key_event},
                     {"dispatchTouchEvent", &InputDomain::touch},
                     {"synthesizeScrollGesture", &InputDomain::scroll},
                     {"setIgnoreInputEvents", &InputDomain::set_ignore_input_events},
                     {"setInterceptDrags", &InputDomain::set_intercept_drags},
                     {"dispatchDragEvent", &InputDomain::dispatch_drag_event},
                     {"cancelDragging", &InputDomain::cancel_dragging},
                     {"insertText", &InputDomain::insert_text}});
  }

 private:
  web::Document& top() const { return page().main_frame().document(); }

  Outcome touch(const Command& command) { return dispatch_touch_event(top(), command); }
  Outcome scroll(const Command& command) { return synthesize_scroll_gesture(top(), command); }

  Outcome set_ignore_input_events(const Command& command) {
    std::erase(ignoring, this);
    if (TRY(command.boolean("ignore"))) ignoring.push_back(this);
    return {};
  }

  Outcome dispatch_mouse_event(const Command& command) {
    constexpr std::array<std::string_view, 5> buttons{"left", "middle", "right", "back", "forward"};
    const Json& params = command.params;
    const std::string type = TRY(command.string("type"));
    const auto* button = std::ranges::find(buttons, params["button"].string());
    const web::MouseInput input{
        {static_cast<float>(TRY(command.number("x"))), static_cast<float>(TRY(command.number("y")))},
        static_cast<int16_t>(button == buttons.end() ? 0 : button - buttons.begin()),
        static_cast<int>(params["clickCount"].integer()),
        static_cast<unsigned>(params["modifiers"].integer()),
        params["pointerType"].string() == "pen" ? "pen" : "mouse"};
    if (button == buttons.end() && !is_one_of(params["button"].string(), {"", "none"}))
      return fail(CdpError::BadValue, "Invalid mouse button");
    if (type == "mouseWheel" && !(params.contains("deltaX") && params.contains("deltaY")))
      return fail(CdpError::BadValue, "'deltaX' and 'deltaY' are expected for mouseWheel event");
    if (type == "mousePressed") web::note_user_activation();
    web::Mouse& mouse = web::Mouse::of(top());
    if (type == "mouseWheel")
      mouse.turn_wheel(input, {static_cast<float>(TRY(command.number("deltaX"))),
                               static_cast<float>(TRY(command.number("deltaY")))});
    else if (!is_one_of(type, {"mouseMoved", "mousePressed", "mouseReleased"}))
      return fail(CdpError::BadValue, concat("Unexpected event type '", type, '\''));
    else if (type == "mouseMoved" || button == buttons.end())
      mouse.move(input);
    else
      type == "mousePressed" ? mouse.press(input) : mouse.release(input);
    return {};
  }

  Outcome dispatch_key_event(const Command& command) {
    const Json& params = command.params;
    const std::string type = TRY(command.string("type"));
    web::KeyInput input{std::string(key_name(params["key"].string())),
                        params["code"].string(),
                        type == "rawKeyDown" ? "" : params["text"].string(),
                        static_cast<uint32_t>(params["windowsVirtualKeyCode"].integer()),
                        static_cast<uint32_t>(params["location"].integer()),
                        static_cast<unsigned>(params["modifiers"].integer()),
                        params["autoRepeat"].boolean()};
    if (utf16_length(params["text"].string()) > max_key_text_units)
      return fail(CdpError::BadValue, "Invalid 'text' parameter");
    for (const Json& name : params["commands"].items()) input.commands.push_back(name.string());
    if (params["isKeypad"].boolean()) input.location = keypad_location;
    if (type != "keyUp" && input.key != "Escape") web::note_user_activation();
    if (type == "keyDown" || type == "rawKeyDown")
      web::press_key(top(), input);
    else if (type == "char")
      web::type_key(top(), input);
    else if (type == "keyUp")
      web::release_key(top(), input);
    else
      return fail(CdpError::BadValue, concat("Unexpected event type '", type, '\''));
    return {};
  }

  Outcome insert_text(const Command& command) {
    web::type_text(top(), TRY(command.string("text")));
    return {};
  }

  Outcome set_intercept_drags(const Command& command) {
    is_enabled_ = true;
    if (std::exchange(intercepts_drags_, TRY(command.boolean("enabled"))))
      web::Mouse::on_drag_intercepted = nullptr;
    if (!intercepts_drags_) return {};
    web::Mouse::on_drag_intercepted = [this](const web::Drag& drag) {
      Json items = Json::array();
      for (const auto& [type, text] : drag.data.texts) items.push({{"mimeType", type}, {"data", text}});
      emit("Input.dragIntercepted",
           {{"data", {{"items", std::move(items)}, {"dragOperationsMask", drag.operations}}}});
    };
    return {};
  }

  Outcome dispatch_drag_event(const Command& command) {
    const std::string type = TRY(command.string("type"));
    const Json& given = command.params["data"];
    if (!is_one_of(type, {"dragEnter", "dragOver", "drop", "dragCancel"}))
      return fail(CdpError::BadValue, concat("Unexpected event type '", type, '\''));
    if (type == "dragCancel") return cancel_dragging(command);
    web::TransferData data;
    const js::Persistent<web::FileList> files = TRY(given_files(given));
    for (uint32_t i = 0; i < files->length(); ++i) data.files.emplace_back(files->item(i));
    for (const Json& item : given["items"].items())
      data.texts.emplace_back(item["mimeType"].string(), item["data"].string());
    const web::MouseInput input{.position = {static_cast<float>(TRY(command.number("x"))),
                                             static_cast<float>(TRY(command.number("y")))},
                                .modifiers = static_cast<unsigned>(command.params["modifiers"].integer())};
    web::Mouse& mouse = web::Mouse::of(top());
    web::Drag& drag = mouse.drag_or_start(data, static_cast<unsigned>(given["dragOperationsMask"].integer()));
    type == "dragEnter" ? void(drag.enter(input)) : drag.move(input);
    if (type == "drop") mouse.drop(input);
    return {};
  }

  Outcome cancel_dragging(const Command&) {
    web::Mouse::of(top()).cancel_drag();
    return {};
  }

  // Those whose clients have shut their page to input.
  static inline std::vector<const InputDomain*> ignoring;
  bool intercepts_drags_ = false;
};

}  // namespace

std::unique_ptr<Domain> make_input_domain(Session& session) { return std::make_unique<InputDomain>(session); }

}  // namespace skiff::devtools
