#pragma once

#include "engine/js/wrappable.h"
#include "idl/dom_point_init.h"

// https://drafts.csswg.org/geometry/#DOMPoint
namespace skiff::web {

class DOMPointReadOnly : public js::Wrappable {
  SKIFF_INTERFACE(DOMPointReadOnly);

 public:
  DOMPointReadOnly(double x, double y, double z, double w) : x_(x), y_(y), z_(z), w_(w) {}
  static DOMPointReadOnly* create(double x, double y, double z, double w) {
    return js::make<DOMPointReadOnly>(x, y, z, w);
  }
  static DOMPointReadOnly* from_point(const DOMPointInit& other) {
    return create(other.x, other.y, other.z, other.w);
  }

  double x() const { return x_; }
  double y() const { return y_; }
  double z() const { return z_; }
  double w() const { return w_; }

 protected:
  double x_;
  double y_;
  double z_;
  double w_;
};

class DOMPoint final : public DOMPointReadOnly {
  SKIFF_INTERFACE(DOMPoint);

 public:
  using DOMPointReadOnly::DOMPointReadOnly;
  static DOMPoint* create(double x, double y, double z, double w) { return js::make<DOMPoint>(x, y, z, w); }
  static DOMPoint* from_point(const DOMPointInit& other) {
    return create(other.x, other.y, other.z, other.w);
  }

  void set_x(double x) { x_ = x; }
  void set_y(double y) { y_ = y; }
  void set_z(double z) { z_ = z; }
  void set_w(double w) { w_ = w; }
};

}  // namespace skiff::web
