// The methods of the LP domain that act on a node as a user does.
#include "engine/devtools/lp/lp_errors.h"
#include "engine/devtools/session.h"
#include "engine/js/realm.h"
#include "engine/page/page.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/elements/focus.h"
#include "engine/web/html/elements/html_element_api.h"
#include "engine/web/html/elements/microsyntaxes.h"
#include "engine/web/html/forms/form_state.h"
#include "engine/web/html/forms/html_input_element.h"
#include "engine/web/html/forms/html_select_element.h"
#include "engine/web/html/user_activation.h"
#include "engine/web/html/window.h"
#include "engine/web/input/caret.h"
#include "engine/web/input/editing.h"
#include "engine/web/input/mouse.h"
#include "engine/web/layout/queries.h"
#include "engine/web/layout/scrolling.h"
#include "observe/params.h"

namespace skiff::devtools {
namespace {

namespace layout = web::layout;

// A point of the top viewport at which the mouse would hit the element.
std::optional<layout::Point> exposed_point(web::Document& top, web::Element& element) {
  layout::scroll_into_view(element);
  const layout::Matrix to_top = layout::frame_to_top_viewport(element.document());
  const layout::Size view = layout::viewport_size(top);
  for (const layout::Rect& rect : layout::client_rects(element)) {
    const layout::Point point =
        to_top.map_bounds(rect).intersection({0, 0, view.width, view.height}).center();
    for (const web::Node* hit = web::element_at(top, point); hit; hit = web::flat_parent(*hit))
      if (hit == &element) return point;
  }
  return std::nullopt;
}

void announce_change(web::Element& control) {
  web::fire_event(control, "input"_atom, web::EventFlags::Bubbles | web::EventFlags::Composed);
  web::fire_event(control, "change"_atom, web::EventFlags::Bubbles);
}

Outcome choose(web::HTMLSelectElement& select, const std::string& text) {
  for (const auto read : {&web::HTMLOptionElement::value, &web::HTMLOptionElement::text})
    for (uint32_t i = 0; i < select.length(); ++i) {
      if ((select.item(i)->*read)() != text) continue;
      select.set_selected_index(static_cast<int32_t>(i));
      announce_change(select);
      return {};
    }
  return lp_failure("InvalidParam", concat("no option has the value or text '", text, '\''));
}

// For a date, a range or a colour, which are picked and not typed.
Outcome pick(web::HTMLInputElement& input, const std::string& text) {
  const std::string before = input.value();
  TRY(as_lp(input.set_value(text)));
  if (!equals_ignoring_case(input.value(), text)) {
    TRY(as_lp(input.set_value(before)));
    return lp_failure("InvalidParam", concat("an input of type ", keyword_of(input.input_type()),
                                             " cannot hold '", text, '\''));
  }
  announce_change(input);
  return {};
}

bool can_scroll(web::Node& node) {
  const std::span<const layout::FragmentPtr> fragments = layout::fragments_of(node);
  return !fragments.empty() && fragments.front()->is_scroll_container &&
         layout::scroll_range(*fragments.front()).size() != layout::Size();
}

class LpActions final : public Domain {
 public:
  using Domain::Domain;

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    return dispatch(method, command,
                    {{"clickNode", &LpActions::click},
                     {"fillNode", &LpActions::fill},
                     {"scrollNode", &LpActions::scroll}});
  }

 private:
  web::Document& top() const { return page().main_frame().document(); }

  Result<web::Node*> target_of(const Command& command) const {
    const size_t id = TRY(as_lp(observe::target_id(command.params)));
    if (id == 0) return lp_failure("InvalidParam", "backendNodeId is required");
    web::Node* node = page().node_ids().find(static_cast<int64_t>(id));
    if (!node || !node->is_connected() || !page::Frame::of(node->document()))
      return lp_failure("InvalidNodeId", concat("no node of the page has the id ", id));
    page().main_frame().mark_window_seen();
    return node;
  }

  Result<web::Element*> control_of(const Command& command) const {
    web::Node* node = TRY(target_of(command));
    web::Element* element = node->is_text() ? node->parent_element() : node->as_element();
    if (!element) return lp_failure("InvalidParam", "the node is not an element");
    if (web::is_disabled(*element)) return lp_failure("InvalidParam", "the element is disabled");
    return element;
  }

  // The caller has named the node, so one that the mouse cannot reach still gets its click.
  Outcome click(const Command& command) {
    web::Element& element = *TRY(control_of(command));
    const js::RealmScope scope(element.document().global_scope().main_realm());
    web::note_user_activation();
    const std::optional<layout::Point> point = exposed_point(top(), element);
    if (!point) {
      web::simulate_click(element, /*trusted=*/true);
      return {};
    }
    web::Mouse& mouse = web::Mouse::of(top());
    const web::MouseInput input{.position = *point, .click_count = 1};
    mouse.move(input);
    mouse.press(input);
    mouse.release(input);
    return {};
  }

  Outcome fill(const Command& command) {
    const std::string text = TRY(as_lp(command.string("text")));
    web::Element& element = *TRY(control_of(command));
    const js::RealmScope scope(element.document().global_scope().main_realm());
    auto* select = js::downcast<web::HTMLSelectElement>(&element);
    auto* input = js::downcast<web::HTMLInputElement>(&element);
    const bool is_picked = input && input->input_type() != web::InputType::Number &&
                           !web::is_textual(input->input_type()) && web::has_own_value(input->input_type()) &&
                           !input->has_attribute("readonly"_atom);
    if (!select && !is_picked && !web::is_editable(element))
      return lp_failure("InvalidParam", "the element cannot be edited");
    if (input && input->input_type() == web::InputType::Number && !text.empty() &&
        !web::parse_valid_number(text))
      return lp_failure("InvalidParam", concat("an input of type number cannot hold '", text, '\''));
    web::focus(element);
    if (select) return choose(*select, text);
    if (is_picked) return pick(*input, text);
    web::select_all(element);
    web::perform_edit(element, {text.empty() ? "deleteContentBackward" : "insertText", text});
    web::commit_edit(element);
    return {};
  }

  Outcome scroll(const Command& command) {
    const Json& params = command.params;
    for (const char* axis : {"x", "y"})
      if (!params[axis].is_null()) TRY(as_lp(command.number(axis)));
    web::Node* target = TRY(as_lp(observe::target_id(params))) == 0 ? &top() : TRY(target_of(command));
    web::Node* scroller = target;
    while (scroller && !can_scroll(*scroller)) scroller = web::flat_parent(*scroller);
    if (!scroller) scroller = &target->document();
    const layout::Point before = layout::scroll_offset(*scroller);
    const auto read = [&params](const char* axis, float fallback) {
      return static_cast<float>(
          std::clamp<double>(params[axis].number(fallback), -layout::max_length, layout::max_length));
    };
    layout::scroll_to(*scroller, {read("x", before.x), read("y", before.y)});
    const layout::Point after = layout::scroll_offset(*scroller);
    Json reply{{"x", after.x}, {"y", after.y}};
    return scroller->is_element() ? reply.set("backendNodeId", page().node_ids().id_of(*scroller)) : reply;
  }
};

}  // namespace

std::unique_ptr<Domain> make_lp_actions(Session& session) { return std::make_unique<LpActions>(session); }

}  // namespace skiff::devtools
