#include "base/strings.h"
#include "host/driver/input.h"
#include "host/tools/default/action.h"
#include "host/tools/default/default_tools.h"
#include "host/tools/loading.h"

// The pointer, the keyboard and dialogs. Form controls are in forms.cpp.
namespace skiff::tools {
namespace {

using driver::Aim;
using driver::Element;
using driver::Purpose;

struct Click {
  driver::Target target;

  static Tool declare() {
    return tool<Click>(
        {"click", "Click",
         "Click an element as a person would. Waits for it, fails if it is hidden, disabled or "
         "covered, and reports what changed.",
         Recorded | ReportsPageState | Destructive | NotIdempotent | OpenWorld},
        with_target(&Click::target));
  }

  Task<Result<Reply>> run(Session& session) const {
    const Action action = CO_TRY(Action::begin(session));
    const Aim aim = CO_TRY(aim_at(action.tab(), target, Purpose::Click));
    CO_TRY(click(target, Purpose::Click, aim));
    co_return co_await action.finish(concat("Clicked element (", target.describe(), ")"));
  }
};

struct Hover {
  driver::Target target;

  static Tool declare() {
    return tool<Hover>({"hover", "Hover", "Move the pointer onto an element, to open a menu or a tooltip.",
                        Recorded | ReportsPageState},
                       with_target(&Hover::target));
  }

  Task<Result<Reply>> run(Session& session) const {
    const Action action = CO_TRY(Action::begin(session));
    const Aim aim = CO_TRY(aim_at(action.tab(), target, Purpose::Hover));
    CO_TRY(move_mouse(action.tab(), aim.point));
    co_return co_await action.finish(concat("Hovered element (", target.describe(), ")"));
  }
};

struct Press {
  driver::Target target;
  std::string key;

  static Tool declare() {
    return tool<Press>(
        {"press", "Press a key",
         "Press a key on an element, or wherever the focus is. Enter in a field submits its form.",
         Recorded | ReportsPageState | Destructive | NotIdempotent | OpenWorld},
        with_target(&Press::target,
                    {param("key", &Press::key,
                           "One character, or a name such as Enter, Escape, ArrowDown or Control+a.")}));
  }

  Task<Result<Reply>> run(Session& session) const {
    const driver::KeyPress stroke = CO_UNWRAP(driver::KeyPress::parse(key));
    const Action action = CO_TRY(Action::begin(session));
    if (target.is_given()) {
      const Aim aim = CO_TRY(aim_at(action.tab(), target, Purpose::Focus));
      CO_TRY(aim.element.ask("focus"));
    }
    CO_TRY(press(action.tab(), stroke));
    co_return co_await action.finish(concat("Pressed key '", stroke.name, "'"));
  }
};

struct Scroll {
  driver::Target target;
  std::optional<int64_t> x;
  std::optional<int64_t> y;

  static Tool declare() {
    return tool<Scroll>(
        {"scroll", "Scroll",
         "Scroll the window, or an element's scroll container, to a position. Needed only to make a "
         "page load more: readers see it all, and actions scroll by themselves.",
         Recorded | ReportsPageState | NotIdempotent},
        with_target(&Scroll::target, {param("x", &Scroll::x, "Pixels from the left; omitted stays."),
                                      param("y", &Scroll::y, "Pixels from the top; omitted stays.")}));
  }

  struct Scroller {
    Element node;
    std::string name;
  };

  Task<Result<Scroller>> find_scroller(driver::Tab& tab) const {
    if (!target.is_given()) co_return Scroller{CO_TRY(Element::document(tab, tab.target())), "window"};
    const Element element = CO_TRY(aim_at(tab, target, Purpose::Scroll)).element;
    const Result<Element> container = co_await element.ask_for_node("scrollContainer");
    if (!container && container.error().kind == driver::node_not_found)
      co_return Scroller{CO_TRY(Element::document(tab, element.frame())), "window"};
    const Element found = CO_UNWRAP(container);
    const int64_t id = CO_TRY(found.backend_id());
    const bool is_itself = id == CO_TRY(element.backend_id());
    co_return Scroller{
        found, concat(is_itself ? "" : concat("scroll container (backendNodeId: ", id, ") of "), "element (",
                      target.describe(), ")")};
  }

  Task<Result<Reply>> run(Session& session) const {
    const Action action = CO_TRY(Action::begin(session));
    const Scroller scroller = CO_TRY(find_scroller(action.tab()));
    Json position = CO_TRY(scroller.node.ask("scrollTo", {x ? Json(*x) : Json(), y ? Json(*y) : Json()}));
    CO_TRY(action.settle());
    if (action.is_on_same_page())
      position = (co_await scroller.node.ask("scrollTo", {Json(), Json()})).value_or(position);
    co_return co_await action.with_changes(concat(
        "Scrolled ", scroller.name, " to x: ", position.at(0).integer(), ", y: ", position.at(1).integer()));
  }
};

struct AnswerDialog {
  bool accept = false;
  std::optional<Unexpanded> text;

  static Tool declare() {
    return tool<AnswerDialog>(
        {"dialog", "Answer a dialog",
         "Answer the confirm or prompt dialog that blocks the page. Alerts need no answer.",
         Recorded | ReportsPageState | Destructive | NotIdempotent},
        {param("accept", &AnswerDialog::accept, "True for OK, false for Cancel.").required(),
         param("text", &AnswerDialog::text, "What to type into a prompt.")});
  }

  Task<Result<Reply>> run(Session& session) const {
    driver::Tab* tab = CO_UNWRAP(session.page());
    const driver::Dialog dialog = tab->dialog().value_or(driver::Dialog());
    std::optional<std::string> typed;
    if (text) typed = CO_UNWRAP(session.secrets().expand(text->text, host_of(dialog.url)));
    const Action action(session, *tab);
    CO_TRY(tab->answer_dialog(accept, std::move(typed)));
    co_return co_await action.finish(concat(accept ? "Accepted the " : "Dismissed the ", dialog.describe()));
  }
};

}  // namespace

std::vector<Tool> action_tools() {
  return {Click::declare(), Hover::declare(), Press::declare(), Scroll::declare(), AnswerDialog::declare()};
}

}  // namespace skiff::tools
