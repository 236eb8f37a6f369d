#pragma once

#include "engine/js/callback.h"
#include "engine/web/dom/document.h"
#include "engine/web/geometry/dom_rect.h"

// https://drafts.csswg.org/resize-observer/
namespace skiff::web {

struct ResizeObserverOptions;

class ResizeObserverSize final : public js::Wrappable {
  SKIFF_INTERFACE(ResizeObserverSize);

 public:
  explicit ResizeObserverSize(layout::Size size) : size_(size) {}

  double inline_size() const { return size_.width; }
  double block_size() const { return size_.height; }

 private:
  layout::Size size_;
};

class ResizeObserverEntry final : public js::Wrappable {
  SKIFF_INTERFACE(ResizeObserverEntry);

 public:
  using Sizes = std::vector<js::Member<ResizeObserverSize>>;

  explicit ResizeObserverEntry(Element& target);

  Element& target() const { return *target_; }
  DOMRectReadOnly& content_rect() const { return *content_rect_; }
  const Sizes& border_box_size() const { return border_box_; }
  const Sizes& content_box_size() const { return content_box_; }
  const Sizes& device_pixel_content_box_size() const { return device_pixels_; }

  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<Element> target_;
  js::Member<DOMRectReadOnly> content_rect_;
  Sizes border_box_;
  Sizes content_box_;
  Sizes device_pixels_;
};

class ResizeObserver final : public js::Wrappable {
  SKIFF_INTERFACE(ResizeObserver);

 public:
  enum class Measure : uint8_t { ContentBox, BorderBox, DevicePixels };

  explicit ResizeObserver(js::Callback* callback) : callback_(callback) {}
  static ResizeObserver* create(js::Callback* callback) { return js::make<ResizeObserver>(callback); }
  static void update_all(std::span<ResizeObserver* const> observers, Document& document);

  void observe(Element& target, const ResizeObserverOptions& options);
  void unobserve(Element& target);
  void disconnect();
  bool has_targets() const { return !targets_.empty(); }

  void Trace(js::Visitor* visitor) const override;

 private:
  struct Target {
    js::WeakMember<Element> element;
    Measure measure;
    std::optional<layout::Size> reported;

    void Trace(js::Visitor* visitor) const { js::trace(visitor, element); }
  };

  // Of the targets deeper than `depth`. Returns the least depth among those that changed.
  std::optional<int> gather(int depth);
  void deliver();

  js::Member<js::Callback> callback_;
  std::vector<Target> targets_;
  std::vector<js::Member<ResizeObserverEntry>> entries_;
};

}  // namespace skiff::web
