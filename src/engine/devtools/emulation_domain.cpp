// The Emulation domain's overrides of one page's device. process_overrides.cpp has those of its whole
// process.
#include "base/strings.h"
#include "engine/devtools/session.h"
#include "engine/page/page.h"
#include "engine/web/paint/vision.h"

namespace skiff::devtools {
namespace {

using web::Device;

constexpr int64_t max_side = 10000000;
constexpr int64_t max_touch_points = 16;

Result<void> check_size(const Json& params, const char* width, const char* height, std::string_view subject) {
  for (const char* name : {width, height})
    if (params[name].integer() < 0 || params[name].integer() > max_side)
      return fail(CdpError::BadValue,
                  concat(subject, " and height values must be positive, not greater than ", max_side));
  return {};
}

Result<void> check_metrics(const Json& params) {
  TRY(check_size(params, "screenWidth", "screenHeight", "Screen width"));
  TRY(check_size(params, "width", "height", "Width"));
  if (params["deviceScaleFactor"].number() < 0)
    return fail(CdpError::BadValue, "deviceScaleFactor must be non-negative");
  if (const double scale = params["scale"].number(1); scale <= 0 || scale > 10)
    return fail(CdpError::BadValue, "scale must be positive, not greater than 10");
  const Json* orientation = params.find("screenOrientation");
  if (!orientation) return {};
  if (!is_one_of((*orientation)["type"].string(),
                 {"portraitPrimary", "portraitSecondary", "landscapePrimary", "landscapeSecondary"}))
    return fail(CdpError::BadValue, "Invalid screen orientation type value");
  if (const int64_t angle = (*orientation)["angle"].integer(); angle < 0 || angle >= 360)
    return fail(CdpError::BadValue, "Screen orientation angle must be non-negative, less than 360");
  return {};
}

void apply_metrics(const Json& params, Device& device) {
  const auto take = [&params](const char* name, int& value) {
    if (params[name].integer() > 0) value = static_cast<int>(params[name].integer());
  };
  take("width", device.width);
  take("height", device.height);
  device.is_mobile = params["mobile"].boolean();
  if (device.is_mobile)
    std::tie(device.screen_width, device.screen_height) = std::tie(device.width, device.height);
  take("screenWidth", device.screen_width);
  take("screenHeight", device.screen_height);
  if (params["deviceScaleFactor"].number() > 0) device.pixel_ratio = params["deviceScaleFactor"].number();
  const Json& orientation = params["screenOrientation"];
  device.orientation = replace_all(replace_all(orientation["type"].string(), "P", "-p"), "S", "-s");
  device.orientation_angle = static_cast<uint16_t>(orientation["angle"].integer());
}

class EmulationDomain final : public Domain {
 public:
  using Domain::Domain;
  ~EmulationDomain() override { page().emulation.withdraw_all(this); }

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    if (method == "clearDeviceMetricsOverride") return change("metrics", {});
    if (method == "clearGeolocationOverride") return change("position", {});
    if (method == "clearIdleOverride") return change("idle", {});
    // No window is in front of another, so every page has the focus already.
    if (method == "setFocusEmulationEnabled") return Outcome();
    return dispatch(method, command,
                    {{"setDeviceMetricsOverride", &EmulationDomain::set_metrics},
                     {"setEmulatedMedia", &EmulationDomain::set_media},
                     {"setTouchEmulationEnabled", &EmulationDomain::set_touch},
                     {"setScriptExecutionDisabled", &EmulationDomain::set_scripts_disabled},
                     {"setDefaultBackgroundColorOverride", &EmulationDomain::set_background},
                     {"setEmulatedVisionDeficiency", &EmulationDomain::set_vision_deficiency},
                     {"setEmulatedOSTextScale", &EmulationDomain::set_text_scale},
                     {"setGeolocationOverride", &EmulationDomain::set_position},
                     {"setIdleOverride", &EmulationDomain::set_idle}});
  }

 private:
  Outcome change(std::string_view aspect, page::DeviceOverrides::Change how) {
    page().emulation.set(this, aspect, std::move(how));
    return {};
  }

  Outcome set_metrics(const Command& command) {
    TRY(check_metrics(command.params));
    return change("metrics", std::bind_front(apply_metrics, command.params));
  }

  Outcome set_media(const Command& command) {
    return change("media", [params = command.params](Device& device) {
      device.media_type = to_ascii_lower(params["media"].string());
      for (const Json& feature : params["features"].items()) {
        const std::string& name = feature["name"].string();
        const std::string& value = feature["value"].string();
        // A colour scheme is always one or the other.
        if (value.empty() || (name == "prefers-color-scheme" && value == "no-preference")) continue;
        if (name.starts_with("prefers-") || is_one_of(name, {"forced-colors", "color-gamut"}))
          device.media_features[name] = value;
      }
    });
  }

  Outcome set_touch(const Command& command) {
    const int64_t points = command.params["maxTouchPoints"].integer(1);
    if (points < 1 || points > max_touch_points)
      return fail(CdpError::BadValue, concat("Touch points must be between 1 and ", max_touch_points));
    if (!TRY(command.boolean("enabled"))) return change("touch", {});
    return change("touch", [points](Device& device) { device.touch_points = static_cast<int>(points); });
  }

  Outcome set_scripts_disabled(const Command& command) {
    if (!TRY(command.boolean("value"))) return change("scripts", {});
    return change("scripts", [](Device& device) { device.runs_scripts = false; });
  }

  Outcome set_background(const Command& command) {
    const Json* color = command.params.find("color");
    if (!color) return change("background", {});
    const auto read = [color](const char* name, double full) {
      return static_cast<float>(std::clamp((*color)[name].number(full) / full, 0.0, 1.0));
    };
    const web::css::Color background{read("r", 255), read("g", 255), read("b", 255), read("a", 1)};
    return change("background", [background](Device& device) { device.background = background; });
  }

  Outcome set_vision_deficiency(const Command& command) {
    const std::string type = TRY(command.string("type"));
    if (type == "none") return change("vision", {});
    if (!web::paint::is_vision_deficiency(type))
      return fail(CdpError::BadValue, "Unknown vision deficiency type");
    return change("vision", [type](Device& device) { device.vision_deficiency = type; });
  }

  Outcome set_text_scale(const Command& command) {
    const double scale = command.params["scale"].number();
    if (scale <= 0) return change("text", {});
    return change("text", [scale](Device& device) { device.text_scale = scale; });
  }

  Outcome set_position(const Command& command) {
    const Json& params = command.params;
    const auto read = [&params](const char* name) {
      return params.contains(name) ? std::optional(params[name].number()) : std::nullopt;
    };
    std::optional<Device::Position> position;
    if (read("latitude") && read("longitude") && read("accuracy")) {
      position = {params["latitude"].number(),
                  params["longitude"].number(),
                  params["accuracy"].number(),
                  read("altitude"),
                  read("altitudeAccuracy"),
                  read("heading"),
                  read("speed")};
      if (std::abs(position->latitude) > 90 || std::abs(position->longitude) > 180 || position->accuracy < 0)
        return fail("Invalid geolocation");
    }
    return change("position", [position](Device& device) { device.position = position; });
  }

  Outcome set_idle(const Command& command) {
    return change("idle", [params = command.params](Device& device) {
      device.is_user_active = params["isUserActive"].boolean();
      device.is_screen_unlocked = params["isScreenUnlocked"].boolean();
    });
  }
};

}  // namespace

std::unique_ptr<Domain> make_emulation_domain(Session& session) {
  return std::make_unique<EmulationDomain>(session);
}

}  // namespace skiff::devtools
