#pragma once

#include "host/driver/element.h"
#include "host/serve/webdriver/errors.h"
#include "host/serve/webdriver/frame_loads.h"
#include "host/serve/webdriver/input_state.h"
#include "host/tools/session.h"

namespace skiff::serve::webdriver {

inline constexpr std::string_view element_key = "element-6066-11e4-a52e-4f735466cecf";
inline constexpr std::string_view shadow_key = "shadow-6066-11e4-a52e-4f735466cecf";

// A browser context of its own, with a current window and frame.
class Session {
 public:
  Session(driver::Launcher& launcher, const std::string& download_folder, Json matched);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  // The open ones, popups included, oldest first.
  Task<Result<std::vector<driver::Tab*>>> windows();
  Task<Result<driver::Tab*>> open_window();
  Task<Result<void>> close_window();
  void switch_to(const driver::Tab& tab);

  // The current window as it is.
  Result<driver::Tab*> window() const;
  // The same once it has loaded and any dialog has been dealt with.
  Task<Result<driver::Tab*>> page();
  const std::string& frame() const { return frames.back(); }
  Task<Result<driver::Element>> document();
  // Waits, as the page load strategy says, for what an action may have set off.
  Task<Result<void>> await_navigation();
  FrameLoads& loads() { return loads_[frames.front()]; }
  // "implicit", "pageLoad" or "script"
  io::Milliseconds timeout(const char* name) const;

  // Of a node in the current frame.
  Json reference_to(int64_t node, std::string_view key = element_key) const;
  Task<Result<Json>> reference_to(const driver::Element& element);
  Task<Result<driver::Element>> resolve(const std::string& reference, std::string_view key = element_key);

  // A folder that lasts as long as the session.
  Result<std::string> scratch_folder();
  io::Semaphore& turns() { return browsing_.turns(); }
  Task<> end_call() { return browsing_.end_call(); }

  Json capabilities;
  // From the window's main frame to the current one.
  std::vector<std::string> frames;
  InputState input;
  bool has_ended = false;

 private:
  Task<Result<void>> adopt(driver::Tab& tab);
  Task<Result<void>> handle_dialog(driver::Tab& tab);
  Task<Result<void>> await_loads(driver::Tab& tab);

  tools::Secrets secrets_{{}};
  tools::Environment environment_;
  // By window, which is also the id of its main frame.
  std::map<std::string, FrameLoads> loads_;
  std::string scratch_folder_;
  tools::Session browsing_;
};

}  // namespace skiff::serve::webdriver
