#include "engine/web/dom/shadow_root.h"

#include "base/strings.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/event.h"
#include "engine/web/dom/mutation_listener.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/dom/tree_watcher.h"
#include "engine/web/html/custom_elements/definition.h"

namespace skiff::web {

namespace {

bool can_host_shadow(const Element& element) {
  return element.is_html_element() &&
         (is_valid_custom_element_name(element.local_name()) ||
          has_token(
              "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span",
              element.local_name()));
}

}  // namespace

ShadowRoot::ShadowRoot(Element& host, const ShadowRootOptions& options)
    : DocumentFragment(host.document(), &host),
      options_(options),
      is_available_to_internals_(options.declarative || host.is_custom() ||
                                 host.custom_element_state() == CustomElementState::Precustomized) {
  become_shadow_root(host.is_connected());
}

Result<ShadowRoot*> ShadowRoot::attach(Element& host, const ShadowRootOptions& options) {
  if (!can_host_shadow(host))
    return fail(DomError::NotSupported, concat("<", host.local_name(), "> cannot have a shadow root"));
  if (const CustomElementDefinition* definition = look_up_definition(host);
      definition && definition->disables_shadow)
    return fail(DomError::NotSupported, "the element's definition disables shadow roots");

  if (ShadowRoot* existing = host.attached_shadow_root()) {
    if (!existing->options_.declarative || existing->is_open() != options.is_open)
      return fail(DomError::NotSupported, "the element already has a shadow root");
    while (Node* child = existing->first_child()) child->remove_from_parent();
    existing->options_.declarative = false;
    return existing;
  }

  auto* root = js::make<ShadowRoot>(host, options);
  host.rare_data().shadow_root = root;
  if (MutationListener* listener = host.document().mutation_listener(); listener && host.is_connected())
    listener->node_inserted(*root);
  for (TreeWatcher* watcher : TreeWatcher::all) watcher->node_inserted(*root);
  return root;
}

EventTarget* ShadowRoot::parent_for_event(const Event& event) {
  if (event.composed()) return host();
  EventTarget* origin = event.original_target();
  return origin && origin->as_node() && &origin->as_node()->root() == this ? nullptr : host();
}

ShadowRoot* containing_shadow_root(const Node& node) {
  if (!node.is_in_shadow_tree()) return nullptr;
  Node& root = node.root();
  return root.is_shadow_root() ? static_cast<ShadowRoot*>(&root) : nullptr;
}

Node& retarget(Node& node, const Node* viewer) {
  Node* visible = &node;
  while (const ShadowRoot* root = containing_shadow_root(*visible)) {
    if (viewer && contains_including_shadows(*root, *viewer)) break;
    visible = root->host();
  }
  return *visible;
}

}  // namespace skiff::web
