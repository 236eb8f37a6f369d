#include "host/browser/light/permissions.h"

#include "base/strings.h"
#include "host/cdp/message.h"

namespace skiff::browser {
namespace {

struct Permission {
  std::string_view name;
  std::string_view type;
  std::string_view default_state = "prompt";
};

constexpr auto permissions = std::to_array<Permission>({
    {"accelerometer", "sensors", "granted"},
    {"background-fetch", "backgroundFetch", "granted"},
    {"background-sync", "backgroundSync", "granted"},
    {"camera", "videoCapture"},
    {"clipboard-read", "clipboardReadWrite"},
    {"clipboard-write", "clipboardSanitizedWrite", "granted"},
    {"display-capture", "displayCapture"},
    {"geolocation", "geolocation"},
    {"gyroscope", "sensors", "granted"},
    {"idle-detection", "idleDetection"},
    {"local-fonts", "localFonts"},
    {"local-network-access", "localNetworkAccess"},
    {"magnetometer", "sensors", "granted"},
    {"microphone", "audioCapture"},
    {"midi", "midi"},
    {"notifications", "notifications"},
    {"payment-handler", "paymentHandler", "granted"},
    {"periodic-background-sync", "periodicBackgroundSync", "denied"},
    {"persistent-storage", "durableStorage"},
    {"push", "notifications"},
    {"screen-wake-lock", "wakeLockScreen", "granted"},
    {"storage-access", "storageAccess", "granted"},
    {"window-management", "windowManagement"},
});

// Types that no page here can ask about or use.
bool is_unused_type(std::string_view type) {
  return is_one_of(
      type, {"ar", "automaticFullscreen", "cameraPanTiltZoom", "capturedSurfaceControl", "handTracking",
             "keyboardLock", "localNetwork", "loopbackNetwork", "midiSysex", "nfc", "pointerLock",
             "protectedMediaIdentifier", "smartCard", "speakerSelection", "topLevelStorageAccess", "vr",
             "wakeLockSystem", "webAppInstallation", "webPrinting"});
}

const Permission* find_permission(std::string_view name) {
  const auto* found = std::ranges::find(permissions, name, &Permission::name);
  return found == permissions.end() ? nullptr : found;
}

}  // namespace

Result<void> Permissions::grant_only(const std::string& owner, const std::string& origin, const Json& types) {
  for (const Json& type : types.items())
    if (!std::ranges::contains(permissions, type.string(), &Permission::type) &&
        !is_unused_type(type.string()))
      return fail(cdp::bad_params, concat("Unknown permission type: ", type.string()));
  for (const Permission& each : permissions)
    rules_[{origin, each.type}] = {
        owner, std::ranges::contains(types.items(), Json(each.type)) ? "granted" : "denied"};
  return {};
}

Result<void> Permissions::set(const std::string& owner, const std::string& origin, std::string_view name,
                              const std::string& state) {
  const Permission* permission = find_permission(name);
  if (!permission) return fail(cdp::bad_params, concat("Invalid PermissionDescriptor name: ", name));
  if (!is_one_of(state, {"granted", "denied", "prompt"}))
    return fail(cdp::bad_params, concat("Unknown permission setting: ", state));
  rules_[{origin, permission->type}] = {owner, state};
  return {};
}

bool Permissions::forget_rules_of(const std::string& owner) {
  return std::erase_if(rules_, [&](const auto& entry) { return entry.second.owner == owner; }) > 0;
}

Result<Json> Permissions::query(const Json& params) const {
  const Permission* permission = find_permission(params["name"].string());
  if (!permission) return fail(concat('\'', params["name"].string(), "' is not the name of a permission."));
  auto rule = rules_.find({params["origin"].string(), permission->type});
  if (rule == rules_.end()) rule = rules_.find({"", permission->type});
  return Json{{"state", rule == rules_.end() ? permission->default_state : rule->second.state}};
}

}  // namespace skiff::browser
