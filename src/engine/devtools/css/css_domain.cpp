#include <map>
#include <set>

#include "base/strings.h"
#include "engine/devtools/css/matched_styles.h"
#include "engine/devtools/css/style_sheets.h"
#include "engine/devtools/dom/dom_mirror.h"
#include "engine/devtools/node_lookup.h"
#include "engine/page/page.h"
#include "engine/runtime/event_loop.h"
#include "engine/web/css/cssom/css_style_declaration.h"
#include "engine/web/css/style/style_engine.h"
#include "engine/web/css/style/variables.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/html/window.h"

namespace skiff::devtools {
namespace {

std::set<std::string> custom_property_names(web::Element& element) {
  std::set<std::string> names;
  const web::css::StylePtr style = web::css::computed_style_of(element);
  for (const web::css::Variables* scope = style ? style->variables.get() : nullptr; scope;
       scope = scope->inherited.get())
    for (const auto& [name, text] : scope->own) names.emplace(name.view());
  return names;
}

class CssDomain final : public Domain, web::TreeWatcher {
 public:
  using Domain::Domain;
  ~CssDomain() override { stop(); }

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    return dispatch(method, command,
                    {{"enable", &CssDomain::enable},
                     {"disable", &CssDomain::disable},
                     {"getComputedStyleForNode", &CssDomain::get_computed_style},
                     {"getMatchedStylesForNode", &CssDomain::get_matched_styles},
                     {"getStyleSheetText", &CssDomain::get_style_sheet_text}});
  }

  void did_commit(page::Frame& frame) override { frame.parent() ? plan_report() : sheets_.clear(); }
  void will_detach(page::Frame&) override { plan_report(); }
  void did_reach(page::Frame&, std::string_view) override { report_if_planned(); }

 private:
  void style_sheets_changed(web::Node&) override { plan_report(); }

  // Many changes make one report.
  void plan_report() {
    if (is_enabled_ && !planned_report_)
      planned_report_ = runtime::EventLoop::current().post_after_real_time(0, [this] { report_sheets(); });
  }

  void cancel_plan() {
    if (const auto timer = std::exchange(planned_report_, std::nullopt))
      runtime::EventLoop::current().cancel(*timer);
  }

  void report_if_planned() {
    if (planned_report_) report_sheets();
  }

  void report_sheets() {
    cancel_plan();
    const std::vector<web::CSSStyleSheet*> current = style_sheets_in(page());
    const std::set<web::CSSStyleSheet*> present(current.begin(), current.end());
    std::erase_if(sheets_, [&](const auto& entry) {
      if (!present.contains(entry.first)) emit("CSS.styleSheetRemoved", {{"styleSheetId", entry.second.id}});
      return !present.contains(entry.first);
    });
    for (web::CSSStyleSheet* sheet : current) id_of(*sheet);
  }

  // Announces a sheet that is new.
  const std::string& id_of(web::CSSStyleSheet& sheet) {
    const auto [entry, is_new] = sheets_.try_emplace(&sheet);
    if (is_new) {
      entry->second = {&sheet, concat("style-sheet-", ++last_id_)};
      emit("CSS.styleSheetAdded", {{"header", describe_sheet(page(), sheet, entry->second.id)}});
    }
    return entry->second.id;
  }

  void stop() {
    if (!std::exchange(is_enabled_, false)) return;
    std::erase(TreeWatcher::all, static_cast<TreeWatcher*>(this));
    --web::CSSStyleSheet::inspectors;
    cancel_plan();
    sheets_.clear();
  }

  Outcome enable(const Command&) {
    if (!session_.dom->is_enabled()) return fail("DOM agent needs to be enabled first.");
    if (std::exchange(is_enabled_, true)) return {};
    TreeWatcher::all.push_back(this);
    ++web::CSSStyleSheet::inspectors;
    report_sheets();
    return {};
  }

  Outcome disable(const Command&) {
    stop();
    return {};
  }

  Outcome get_computed_style(const Command& command) {
    if (!is_enabled_) return fail("CSS agent was not enabled");
    web::Node* node = TRY(node_of(session_, command));
    if (node->is_document()) return fail("Node does not have an owner document");
    if (!node->is_element()) node = web::flat_parent(*node);
    web::Window* window = node && node->is_element() ? node->document().window() : nullptr;
    Json list = Json::array();
    if (window) {
      web::CSSStyleDeclaration& style = *web::get_computed_style(*window, *node->as_element(), std::nullopt);
      const auto add = [&](const std::string& name) {
        list.push({{"name", name}, {"value", style.get_property_value(name)}});
      };
      for (uint32_t i = 0; i < style.length(); ++i) add(style.item(i));
      for (const std::string& name : custom_property_names(*node->as_element())) add(name);
    }
    return Json{{"computedStyle", list}, {"extraFields", {{"isAppearanceBase", false}}}};
  }

  Outcome get_matched_styles(const Command& command) {
    if (!is_enabled_) return fail("CSS agent was not enabled");
    web::Element& element = *TRY(element_of(session_, command));
    if (!element.is_connected() || !element.document().window()) return fail("Document is not active");
    report_if_planned();
    return matched_styles_of(element, [this](web::CSSStyleSheet& sheet) { return id_of(sheet); });
  }

  Outcome get_style_sheet_text(const Command& command) {
    report_if_planned();
    const std::string id = TRY(command.string("styleSheetId"));
    for (const auto& [sheet, known] : sheets_)
      if (known.id == id) return Json{{"text", text_of(*sheet)}};
    return fail("No style sheet with given id found");
  }

  struct KnownSheet {
    js::Persistent<web::CSSStyleSheet> keeps;
    std::string id;
  };

  std::map<web::CSSStyleSheet*, KnownSheet> sheets_;
  std::optional<runtime::TimerId> planned_report_;
  int last_id_ = 0;
};

}  // namespace

std::unique_ptr<Domain> make_css_domain(Session& session) { return std::make_unique<CssDomain>(session); }

}  // namespace skiff::devtools
