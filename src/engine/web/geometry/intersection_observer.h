#pragma once

#include <variant>

#include "engine/js/callback.h"
#include "engine/web/dom/document.h"
#include "engine/web/geometry/dom_rect.h"

// https://w3c.github.io/IntersectionObserver/
namespace skiff::web {

struct IntersectionObserverInit;

struct Intersection {
  std::optional<layout::Rect> root_bounds;
  layout::Rect target;
  layout::Rect visible;
  double ratio = 0;
  bool intersects = false;
};

class IntersectionObserverEntry final : public js::Wrappable {
  SKIFF_INTERFACE(IntersectionObserverEntry);

 public:
  IntersectionObserverEntry(Element& target, const Intersection& intersection);

  double time() const { return time_; }
  DOMRectReadOnly* root_bounds() const { return root_bounds_; }
  DOMRectReadOnly& bounding_client_rect() const { return *bounds_; }
  DOMRectReadOnly& intersection_rect() const { return *visible_; }
  bool is_intersecting() const { return intersects_; }
  double intersection_ratio() const { return ratio_; }
  Element& target() const { return *target_; }

  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<Element> target_;
  js::Member<DOMRectReadOnly> root_bounds_;
  js::Member<DOMRectReadOnly> bounds_;
  js::Member<DOMRectReadOnly> visible_;
  double time_;
  double ratio_;
  bool intersects_;
};

class IntersectionObserver final : public js::Wrappable {
  SKIFF_INTERFACE(IntersectionObserver);

 public:
  struct MarginSide {
    float size = 0;
    bool is_percent = false;
  };
  using Margin = std::array<MarginSide, 4>;

  static Result<IntersectionObserver*> create(js::Callback* callback,
                                              const IntersectionObserverInit& options);
  static void update_all(std::span<IntersectionObserver* const> observers, Document& document);

  Node* root() const { return root_; }
  std::string root_margin() const;
  std::string scroll_margin() const;
  const std::vector<double>& thresholds() const { return thresholds_; }
  void observe(Element& target);
  void unobserve(Element& target);
  void disconnect();
  js::Local take_records();
  bool has_targets() const { return !targets_.empty(); }

  void Trace(js::Visitor* visitor) const override;

 private:
  struct Target {
    js::WeakMember<Element> element;
    // How many thresholds it had reached.
    int level = -1;

    void Trace(js::Visitor* visitor) const { js::trace(visitor, element); }
  };

  Intersection intersect(Element& target) const;
  void gather();
  void deliver();

  js::Member<js::Callback> callback_;
  js::Member<Node> root_;
  Margin root_margin_;
  Margin scroll_margin_;
  std::vector<double> thresholds_;
  std::vector<Target> targets_;
  std::vector<js::Member<IntersectionObserverEntry>> entries_;
};

}  // namespace skiff::web
