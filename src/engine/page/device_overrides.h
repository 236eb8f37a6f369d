#pragma once

#include <functional>
#include <vector>

#include "engine/web/html/device.h"

namespace skiff::page {

class Page;

// What clients have overridden of a page's device. The latest word on each aspect counts.
class DeviceOverrides {
 public:
  using Change = std::function<void(web::Device&)>;

  explicit DeviceOverrides(Page& page) : page_(page) {}
  const web::DevicePtr& device() const { return device_; }

  // `aspect` is a literal. An empty `change` withdraws the owner's.
  void set(const void* owner, std::string_view aspect, Change change);
  void withdraw_all(const void* owner);
  // It lies beneath all overrides.
  void set_window_size(int width, int height);

 private:
  struct Override {
    const void* owner;
    std::string_view aspect;
    Change change;
  };

  void apply();

  Page& page_;
  std::vector<Override> overrides_;
  web::DevicePtr device_;
};

}  // namespace skiff::page
