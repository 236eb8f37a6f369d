#pragma once

#include "engine/js/wrappable.h"
#include "engine/web/layout/geometry.h"

// https://drafts.csswg.org/geometry/#DOMRect
namespace skiff::web {

struct DOMRectInit;

class DOMRectReadOnly : public js::Wrappable {
  SKIFF_INTERFACE(DOMRectReadOnly);

 public:
  DOMRectReadOnly(double x, double y, double width, double height)
      : x_(x), y_(y), width_(width), height_(height) {}
  explicit DOMRectReadOnly(const layout::Rect& rect)
      : DOMRectReadOnly(rect.x, rect.y, rect.width, rect.height) {}
  static DOMRectReadOnly* create(double x, double y, double width, double height);
  static DOMRectReadOnly* from_rect(const DOMRectInit& other);

  double x() const { return x_; }
  double y() const { return y_; }
  double width() const { return width_; }
  double height() const { return height_; }
  // A NaN in the size reaches both edges.
  double top() const { return height_ >= 0 ? y_ : y_ + height_; }
  double right() const { return width_ < 0 ? x_ : x_ + width_; }
  double bottom() const { return height_ < 0 ? y_ : y_ + height_; }
  double left() const { return width_ >= 0 ? x_ : x_ + width_; }

 protected:
  double x_;
  double y_;
  double width_;
  double height_;
};

class DOMRect final : public DOMRectReadOnly {
  SKIFF_INTERFACE(DOMRect);

 public:
  using DOMRectReadOnly::DOMRectReadOnly;
  static DOMRect* create(double x, double y, double width, double height);
  static DOMRect* from_rect(const DOMRectInit& other);

  void set_x(double x) { x_ = x; }
  void set_y(double y) { y_ = y; }
  void set_width(double width) { width_ = width; }
  void set_height(double height) { height_ = height; }
};

class DOMRectList final : public js::Wrappable {
  SKIFF_INTERFACE(DOMRectList);

 public:
  static DOMRectList* of(std::span<const layout::Rect> rects);

  uint32_t length() const { return rects_.size(); }
  DOMRect* item(uint32_t index) const { return index < rects_.size() ? rects_[index].Get() : nullptr; }

  void Trace(js::Visitor* visitor) const override;

 private:
  std::vector<js::Member<DOMRect>> rects_;
};

}  // namespace skiff::web
