// Screenshots and recordings.
#include "base/strings.h"
#include "host/tools/governed/governed_tool.h"

namespace skiff::tools::governed {
namespace {

using driver::Element;
using Outcome = Task<Result<void>>;

constexpr int64_t max_image_side = 2400;
constexpr double max_magnification = 8;

// Blanks the frames that may not be read, for as long as the result lives.
Task<Result<std::shared_ptr<void>>> blank_denied_frames(Call& call) {
  driver::Tab& tab = *call.tab;
  const auto worlds = std::make_shared<std::set<int64_t>>();
  const std::shared_ptr<void> restoring(nullptr, [&tab, worlds](void*) {
    for (const int64_t world : *worlds)
      tab.send("Runtime.evaluate", {{"expression", "skiff.restoreHidden()"}, {"contextId", world}});
  });
  if (!call.policy().is_given()) co_return restoring;
  const std::vector<Frame> frames = CO_TRY(call.frames());
  for (const Frame& denied : frames) {
    if (!call.policy().decide(denied.host, Read).stops_call()) continue;
    // Of remote frames, only the outermost has an element that can be reached.
    const Frame* frame = &denied;
    for (auto above = std::ranges::find(frames, frame->parent, &Frame::id);
         above != frames.end() && above->is_remote;
         above = std::ranges::find(frames, frame->parent, &Frame::id))
      frame = &*above;
    const Json owner = CO_TRY(tab.call("DOM.getFrameOwner", {{"frameId", frame->id}}));
    const Element element = CO_TRY(Element::find(tab, {.backend_node_id = owner["backendNodeId"].integer()}));
    worlds->insert(CO_TRY(tab.helper_world(element.frame())));
    CO_TRY(element.ask("hide", {true}));
  }
  co_return restoring;
}

Outcome choose_region(Call& call, driver::CaptureOptions& options) {
  const ViewHandle& view = *CO_TRY(call.view());
  const auto number = [&call](const char* key) { return call.arguments[key].number(); };
  if (number("x") < 0 || number("y") < 0 || number("x") + number("width") > view.width ||
      number("y") + number("height") > view.height)
    co_return refusal("outside_image");
  const double unit = view.area.width / view.width;
  const driver::Area area{view.area.x + (number("x") * unit), view.area.y + (number("y") * unit),
                          std::max(1.0, number("width") * unit), std::max(1.0, number("height") * unit)};
  options.area = area;
  options.scale = std::clamp(std::min(view.viewport.width / area.width, view.viewport.height / area.height),
                             1.0, max_magnification);
  co_return {};
}

Outcome screenshot(Call& call) {
  driver::Tab& tab = *CO_TRY(call.enter(Read));
  driver::CaptureOptions options{.full_page = call.arguments["full_page"].boolean(),
                                 .max_width = max_image_side,
                                 .max_height = max_image_side};
  if (names_subject(call.arguments)) options.element = CO_TRY(call.subject(call.arguments)).element;
  if (call.arguments.contains("view")) CO_TRY(choose_region(call, options));
  options.pixel_ratio = CO_TRY(driver::ask_page(tab, "windowFacts"))["pixelRatio"].number(1);
  const std::shared_ptr<void> blanking = CO_TRY(blank_denied_frames(call));
  const Result<driver::Picture> taken = co_await capture_png(tab, options);
  if (!taken && taken.error().kind == driver::not_actionable)
    co_return refusal("not_visible", "The element is hidden.");
  const driver::Picture picture = CO_UNWRAP(taken);

  // Afterwards, because Chromium may drop its scroll bars to take a picture beyond the viewport.
  const driver::Area viewport = CO_TRY(driver::visible_area(tab));
  Slot& slot = *call.slot;
  slot.image = {make_handle("image_"), picture.png};
  const std::string view =
      call.workspace.handle_for({&slot, slot.moves, slot.zoom_percent, viewport, picture.area,
                                 static_cast<double>(picture.width), static_cast<double>(picture.height)});
  call.measures.set("width", picture.width).set("height", picture.height);
  call.envelope.facts.set("view", view)
      .set("image", slot.image.handle)
      .set("mime_type", "image/png")
      .set("width", picture.width)
      .set("height", picture.height);
  call.envelope.images.push_back({picture.png});
  call.succeed(Effect::None, concat("Took a ", picture.width, "x", picture.height, " screenshot"));
  co_return {};
}

// With no clip, which would have Chromium resize the page under the user's and the agent's input.
Task<Result<std::string>> film(Workspace& workspace, Slot& slot, int64_t generation, std::string host) {
  driver::Tab* tab = workspace.tab_in(slot);
  const Policy* current = workspace.governance.policy_file.refresh();
  if (!tab || !current || slot.generation != generation) co_return fail("the page has gone");
  if (tab->dialog()) co_return "";
  const Policy policy = *current;
  const Result<Json> shot = co_await tab->call("Page.captureScreenshot", {{"optimizeForSpeed", true}});
  tab = workspace.tab_in(slot);
  if (!tab || slot.generation != generation) co_return fail("the page has gone");
  if (!shot) co_return "";
  if (policy.is_given())
    for (const Frame& frame : CO_TRY(list_frames(*tab, host)))
      if (policy.decide(frame.host, Read).stops_call())
        co_return refusal("host_denied", "The page holds a frame that policy does not allow.");
  co_return base64_decode((*shot)["data"].string()).value_or("");
}

Outcome start_recording(Call& call) {
  std::unique_ptr<Recording>& kept = call.workspace.recording;
  CO_TRY(call.enter(Read));
  if (kept && kept->state() == "recording")
    co_return fail(driver::invalid_params, "a recording is running; stop or discard it first");
  const std::string host = call.host.value_or("");
  auto recording = std::make_unique<Recording>(
      *call.slot, host,
      std::bind_front(film, std::ref(call.workspace), std::ref(*call.slot), call.slot->generation, host));
  CO_TRY(recording->start());
  kept = std::move(recording);
  call.succeed(Effect::Applied, "Began recording");
  co_return {};
}

Outcome save_recording(Call& call, Recording& recording) {
  const bool uploads = names_subject(call.arguments);
  call.needs = Read;
  CO_UNWRAP(call.admit_at(recording.host));
  if (uploads) CO_TRY(call.enter(Read | Write));
  co_await recording.stop();
  call.envelope.facts.set("bytes", recording.gif().size());
  if (uploads)
    co_return co_await deliver_files(call, Json::Array{{{"name", "recording.gif"},
                                                        {"type", "image/gif"},
                                                        {"data", base64_encode(recording.gif())}}});
  if (call.arguments["download"].boolean())
    call.envelope.facts.set("path", CO_UNWRAP(call.workspace.session.save_as_download(
                                        make_handle("recording_") + ".gif", recording.gif())));
  else
    call.envelope.images.push_back({recording.gif(), "image/gif"});
  call.succeed(Effect::Applied, "Saved the recording");
  co_return {};
}

Outcome record(Call& call) {
  const std::string& action = call.arguments["action"].string();
  std::unique_ptr<Recording>& recording = call.workspace.recording;
  if (action == "start") {
    CO_TRY(start_recording(call));
  } else if (action == "status") {
    call.succeed(Effect::None, recording ? concat("The recording's state is ", recording->state())
                                         : "There is no recording");
  } else if (!recording || (recording->state() == "expired" && action != "discard")) {
    co_return refusal("no_recording");
  } else if (action == "save") {
    CO_TRY(save_recording(call, *recording));
  } else {
    if (action == "stop") co_await recording->stop();
    if (action == "discard") recording.reset();
    call.succeed(Effect::Applied, action == "stop" ? "Stopped recording" : "Discarded the recording");
  }
  call.envelope.facts.set("state", recording ? recording->state() : "idle")
      .set("duration_ms", recording ? recording->duration() : 0);
  if (recording && !call.slot) call.envelope.facts.set("tab", recording->slot.handle);
  co_return {};
}

}  // namespace

std::vector<GovernedTool> picture_tools() {
  return {
      declare({"browser_screenshot", "Take a screenshot",
               "A picture of the viewport, the full page, a target, or a region of an earlier view, "
               "magnified. Its view handle lets you act by its pixels.",
               ReadOnly},
              Settles | TakesSubject | TakesPoint,
              {{"full_page", Shape::boolean()}, {"width", Shape::number(1)}, {"height", Shape::number(1)}},
              {"full_page | target | selector | view x y width height | "}, screenshot),
      declare({"browser_record", "Record a GIF",
               "Record the tab for up to 120 s, until it navigates. save returns the GIF, downloads it, or "
               "puts it into a file input.",
               NotIdempotent},
              TakesSubject | IsSlow,
              {{"action", Shape::choice({"start", "status", "stop", "save", "discard"}).required()},
               {"download", Shape::boolean()}},
              {"action=save download | action=save target | action=save selector | "}, record),
  };
}

}  // namespace skiff::tools::governed
