#include "engine/devtools/dom/dom_mirror.h"
#include "engine/devtools/node_lookup.h"
#include "engine/page/page.h"
#include "engine/web/css/selectors/query.h"
#include "engine/web/dom/document.h"
#include "engine/web/paint/highlight.h"

namespace skiff::devtools {
namespace {

using web::paint::Highlight;

web::css::Color color_of(const Json& rgba) {
  const auto channel = [&rgba](const char* name) {
    return static_cast<float>(std::clamp(rgba[name].number() / 255, 0.0, 1.0));
  };
  return {channel("r"), channel("g"), channel("b"),
          static_cast<float>(rgba.is_object() ? std::clamp(rgba["a"].number(1), 0.0, 1.0) : 0)};
}

class OverlayDomain final : public Domain {
 public:
  using Domain::Domain;
  ~OverlayDomain() override { hide(); }

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    return dispatch(method, command,
                    {{"enable", &OverlayDomain::enable},
                     {"disable", &OverlayDomain::disable},
                     {"highlightNode", &OverlayDomain::highlight_node},
                     {"highlightRect", &OverlayDomain::highlight_rect},
                     {"hideHighlight", &OverlayDomain::hide_highlight}});
  }

  void did_commit(page::Frame& frame) override {
    if (!frame.parent()) hide();
  }

 private:
  void hide() {
    if (shown_) std::erase(shown_in_->all, shown_.Release());
    shown_in_ = nullptr;
  }

  Outcome show(Highlight& highlight) {
    if (!is_enabled_)
      return fail(CdpError::InvalidRequest, "Overlay must be enabled before a tool can be shown");
    hide();
    shown_ = &highlight;
    shown_in_ = &page().main_frame().document().supplement<web::paint::Highlights>();
    shown_in_->all.emplace_back(&highlight);
    return {};
  }

  Outcome enable(const Command&) {
    if (!session_.dom->is_enabled()) return fail("DOM should be enabled first");
    is_enabled_ = true;
    return {};
  }

  Outcome disable(const Command& command) {
    is_enabled_ = false;
    return hide_highlight(command);
  }

  Outcome highlight_node(const Command& command) {
    const Json& config = command.params["highlightConfig"];
    Highlight& highlight = *js::make<Highlight>();
    web::Node& node = *TRY(node_of(session_, command));
    highlight.nodes.emplace_back(&node);
    const web::NodeList* more =
        web::query_selector_all(node.root(), command.params["selector"].string()).value_or(nullptr);
    for (uint32_t i = 0; more && i < more->length(); ++i)
      if (more->item(i) != &node) highlight.nodes.emplace_back(more->item(i));
    highlight.content = color_of(config["contentColor"]);
    highlight.padding = color_of(config["paddingColor"]);
    highlight.border = color_of(config["borderColor"]);
    highlight.margin = color_of(config["marginColor"]);
    return show(highlight);
  }

  Outcome highlight_rect(const Command& command) {
    const auto read = [&command](const char* name) {
      return static_cast<float>(command.params[name].number());
    };
    Highlight& highlight = *js::make<Highlight>();
    highlight.rect = {read("x"), read("y"), read("width"), read("height")};
    highlight.content = color_of(command.params["color"]);
    highlight.border = color_of(command.params["outlineColor"]);
    return show(highlight);
  }

  Outcome hide_highlight(const Command&) {
    hide();
    return {};
  }

  js::Persistent<Highlight> shown_;
  js::Persistent<web::paint::Highlights> shown_in_;
};

}  // namespace

std::unique_ptr<Domain> make_overlay_domain(Session& session) {
  return std::make_unique<OverlayDomain>(session);
}

}  // namespace skiff::devtools
