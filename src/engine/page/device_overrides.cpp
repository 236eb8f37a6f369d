#include "engine/page/device_overrides.h"

#include "engine/page/page.h"
#include "engine/web/css/cssom/media_query_list.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/window.h"
#include "engine/web/layout/document_layout.h"
#include "engine/web/sensing/geolocation.h"
#include "engine/web/sensing/idle_detector.h"

namespace skiff::page {

void DeviceOverrides::set(const void* owner, std::string_view aspect, Change change) {
  const size_t withdrawn = std::erase_if(
      overrides_, [&](const Override& each) { return each.owner == owner && each.aspect == aspect; });
  if (!change && withdrawn == 0) return;
  if (change) overrides_.emplace_back(owner, aspect, std::move(change));
  apply();
}

void DeviceOverrides::set_window_size(int width, int height) {
  std::erase_if(overrides_, [this](const Override& each) { return each.owner == this; });
  overrides_.emplace(overrides_.begin(), this, "window", [width, height](web::Device& device) {
    device.width = width;
    device.height = height;
  });
  apply();
}

void DeviceOverrides::withdraw_all(const void* owner) {
  if (std::erase_if(overrides_, [owner](const Override& each) { return each.owner == owner; }) > 0) apply();
}

void DeviceOverrides::apply() {
  // Layout fires `resize` when the size differs from that of its last run.
  const auto lay_out_for_listeners = [this] {
    for (const Frame* frame : page_.frames())
      if (frame->window().has_listeners("resize"_atom)) web::layout::update_layout(frame->document());
  };
  const js::RealmScope realm(page_.main_frame().window().main_realm());
  lay_out_for_listeners();
  web::Device changed;
  for (const Override& each : overrides_) each.change(changed);
  const web::DevicePtr before = std::exchange(
      device_, overrides_.empty() ? nullptr : std::make_shared<const web::Device>(std::move(changed)));
  web::layout::report_geometry_change(page_.main_frame().document());
  lay_out_for_listeners();
  const bool has_moved = web::or_default(device_).position != web::or_default(before).position;
  for (const Frame* frame : page_.frames()) {
    web::GlobalScope& global = frame->window();
    web::report_media_changes(frame->document());
    web::IdleDetector::update_all(global);
    if (has_moved) global.supplement<web::Geolocation>().tell_watchers();
  }
  page_.notify(&PageObserver::did_change_device, web::or_default(before));
}

}  // namespace skiff::page
