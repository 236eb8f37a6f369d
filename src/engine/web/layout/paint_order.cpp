#include "engine/web/layout/paint_order.h"

#include "engine/web/dom/traversal.h"
#include "engine/web/layout/boxes/box.h"
#include "engine/web/layout/queries.h"
#include "engine/web/layout/top_layer.h"

namespace skiff::web::layout {
namespace {

using Kind = Fragment::Kind;
using Items = std::vector<PaintItem>;

void append(Items& items, const Items& more) { items.insert(items.end(), more.begin(), more.end()); }

bool is_flex_or_grid_item(const Box& box) {
  return box.parent && (box.parent->kind == BoxKind::Flex || box.parent->kind == BoxKind::Grid);
}

std::optional<double> z_index_of(const Box& box) {
  const Value& value = box[Property::z_index];
  if (value.is("auto"_atom) || (box.position == Position::Static && !is_flex_or_grid_item(box)))
    return std::nullopt;
  return value.number;
}

// Recursion is as deep as the box tree, which the style engine bounds.
class PaintOrder {
 public:
  explicit PaintOrder(std::optional<Point> point) : point_(point) {}

  Items run(const Fragment& viewport) {
    Items items;
    add_stacking_context(viewport, {}, items);
    std::vector<std::pair<uint64_t, Items>> shown;
    // Painting one may find others.
    for (size_t i = 0; i < top_layer_.size(); ++i) {
      const Fragment& fragment = *top_layer_[i];
      Items own;
      if (fragment.element()->has_state(ElementState::Modal))
        own.push_back({PaintItem::Kind::Backdrop, &fragment, {}});
      add_stacking_context(fragment, placement_of(fragment), own);
      shown.emplace_back(fragment.element()->supplement<TopLayerOrder>().order, std::move(own));
    }
    std::ranges::sort(shown, {}, &std::pair<uint64_t, Items>::first);
    for (const auto& [order, own] : shown) append(items, own);
    return items;
  }

 private:
  struct Layer {
    double z_index = 0;
    const Node* node = nullptr;
    Items items;
  };
  using Layers = std::vector<Layer>;
  struct FloatedLayers {
    const Node* node;
    size_t first;
    size_t end;
  };
  struct Phases {
    Items blocks;
    Items floats;
    Items inlines;
  };

  void add(PaintItem::Kind kind, const Fragment& fragment, const Placement& placement, Items& items) const {
    if (point_ && !(placement.clip.contains(*point_) &&
                    placement.to_viewport.map_bounds(fragment.border_box()).contains(*point_)))
      return;
    if (!fragment.box->is_anonymous() && fragment.style()[Property::visibility].is("visible"_atom))
      items.push_back({kind, &fragment, placement});
  }

  void add_contents(const Fragment& fragment, const Placement& placement, Layers& layers, Items& items) {
    Phases phases;
    collect(fragment, placement, layers, phases);
    append(items, phases.blocks);
    append(items, phases.floats);
    append(items, phases.inlines);
  }

  // As if it were a stacking context, except that its layers belong to the one around it.
  void add_atomically(const Fragment& fragment, const Placement& placement, Layers& layers, Items& items) {
    add(PaintItem::Kind::Decorations, fragment, placement, items);
    add_contents(fragment, placement, layers, items);
  }

  void add_stacking_context(const Fragment& fragment, const Placement& placement, Items& items) {
    const bool is_group = !point_ && fragment.style().number(Property::opacity) < 1;
    if (is_group) items.push_back({PaintItem::Kind::BeginGroup, &fragment, placement});
    add(PaintItem::Kind::Decorations, fragment, placement, items);
    Layers layers;
    Items contents;
    add_contents(fragment, placement, layers, contents);
    std::ranges::stable_sort(layers, {}, &Layer::z_index);
    for (const Layer& layer : layers)
      if (layer.z_index < 0) append(items, layer.items);
    append(items, contents);
    for (const Layer& layer : layers)
      if (layer.z_index >= 0) append(items, layer.items);
    if (is_group) items.push_back({PaintItem::Kind::EndGroup, &fragment, placement});
  }

  void add_layer(const Fragment& fragment, const Placement& placement, bool is_context, Layers& layers) {
    const size_t index = layers.size();
    layers.push_back({z_index_of(*fragment.box).value_or(0), fragment.box->node});
    Items items;
    if (is_context)
      add_stacking_context(fragment, placement, items);
    else
      add_atomically(fragment, placement, layers, items);
    layers[index].items = std::move(items);
  }

  void collect(const Fragment& parent, const Placement& placement, Layers& layers, Phases& phases) {
    if (parent.kind == Kind::Replaced) add(PaintItem::Kind::Content, parent, placement, phases.inlines);
    std::vector<FloatedLayers> floated;
    for (const auto& [offset, child] : parent.children) {
      const Box& box = *child->box;
      const size_t first_layer = layers.size();
      // A positioned box is painted where its placeholder is in the tree.
      if (child->kind == Kind::Placeholder && box.is_in_top_layer)
        top_layer_.push_back(box.fragments.front().get());
      else if (child->kind == Kind::Placeholder)
        collect_child(*box.fragments.front(), placement_of(*box.fragments.front()), layers, phases);
      else if (!box.is_out_of_flow())
        collect_child(*child, placement_of_child(*child, placement), layers, phases);
      if (box.is_floating && box.node && layers.size() > first_layer)
        floated.push_back({box.node, first_layer, layers.size()});
    }
    // A float is placed ahead of the line that holds it, but layers go in tree order.
    for (const auto& [node, first, end] : std::views::reverse(floated)) {
      const auto is_earlier = [node](const Layer& layer) {
        return layer.node && precedes(*layer.node, *node);
      };
      std::rotate(layers.begin() + first, layers.begin() + end,
                  std::find_if_not(layers.begin() + end, layers.end(), is_earlier));
    }
  }

  void collect_child(const Fragment& child, const Placement& placement, Layers& layers, Phases& phases) {
    if (child.kind == Kind::Text) return add(PaintItem::Kind::Content, child, placement, phases.inlines);
    const Box& box = *child.box;
    const bool is_context = is_stacking_context(box);
    if (is_context || box.position != Position::Static) {
      add_layer(child, placement, is_context, layers);
    } else if (child.kind != Kind::Inline && (box.is_inline_level || is_flex_or_grid_item(box))) {
      add_atomically(child, placement, layers, phases.inlines);
    } else if (box.is_floating) {
      add_atomically(child, placement, layers, phases.floats);
    } else {
      add(PaintItem::Kind::Decorations, child, placement,
          child.kind == Kind::Inline ? phases.inlines : phases.blocks);
      collect(child, placement, layers, phases);
    }
  }

  std::optional<Point> point_;
  std::vector<const Fragment*> top_layer_;
};

}  // namespace

bool is_stacking_context(const Box& box) {
  const ComputedStyle& style = box.style();
  const bool is_root = box.node && box.node->parent_node()->is_document();
  return is_root || box.is_in_top_layer || box.position == Position::Fixed ||
         box.position == Position::Sticky || box.contains_fixed || z_index_of(box) ||
         style.number(Property::opacity) < 1 || style[Property::isolation].is("isolate"_atom) ||
         !style[Property::mix_blend_mode].is("normal"_atom) || !style[Property::clip_path].is("none"_atom) ||
         !style[Property::mask_image].is("none"_atom);
}

std::vector<PaintItem> paint_order(Document& document, std::optional<Point> point) {
  const Fragment* viewport = update_layout(document);
  return viewport ? PaintOrder(point).run(*viewport) : Items();
}

}  // namespace skiff::web::layout
