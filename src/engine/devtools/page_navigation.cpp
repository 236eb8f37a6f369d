// The methods of the Page domain that move a frame, and those of its history.
#include "base/net_error.h"
#include "base/strings.h"
#include "engine/devtools/session.h"
#include "engine/page/page.h"
#include "engine/web/html/parser/document_writing.h"
#include "engine/web/html/window.h"

namespace skiff::devtools {
namespace {

using page::Frame;

// "noReferrer" as "no-referrer".
Result<std::string> read_referrer_policy(const std::string& name) {
  if (!is_one_of(name, {"", "noReferrer", "noReferrerWhenDowngrade", "origin", "originWhenCrossOrigin",
                        "sameOrigin", "strictOrigin", "strictOriginWhenCrossOrigin", "unsafeUrl"}))
    return fail(CdpError::BadValue, "Invalid referrerPolicy");
  std::string policy;
  for (const char letter : name)
    policy += is_ascii_upper(letter) ? concat('-', to_ascii_lower(letter)) : concat(letter);
  return policy;
}

std::string read_transition(const std::string& name) {
  return is_one_of(name,
                   {"link", "address_bar", "auto_bookmark", "auto_subframe", "manual_subframe", "generated",
                    "auto_toplevel", "form_submit", "reload", "keyword", "keyword_generated"})
             ? name
             : "typed";
}

std::string_view transition_of(const page::HistoryItem& item, bool is_first) {
  if (!item.request.transition.empty()) return item.request.transition;
  if (is_first && item.request.url.is_about_blank()) return "auto_toplevel";
  return item.request.reason.starts_with("formSubmission") ? "form_submit" : "link";
}

class PageNavigation final : public Domain {
 public:
  using Domain::Domain;

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    return dispatch(method, command,
                    {{"navigate", &PageNavigation::navigate},
                     {"reload", &PageNavigation::reload},
                     {"stopLoading", &PageNavigation::stop_loading},
                     {"setDocumentContent", &PageNavigation::set_document_content},
                     {"getNavigationHistory", &PageNavigation::get_history},
                     {"resetNavigationHistory", &PageNavigation::reset_history},
                     {"navigateToHistoryEntry", &PageNavigation::navigate_to_history_entry}});
  }

 private:
  Outcome navigate(const Command& command) {
    const Json& params = command.params;
    std::optional<url::Url> url = url::Url::parse(TRY(command.string("url")));
    if (!url) return fail("Cannot navigate to invalid URL");
    Frame* frame = frame_of(command).value_or(nullptr);
    if (!frame) return fail("No frame with given id found");
    frame->navigate_and_tell(nullptr,
                             {.url = std::move(*url),
                              .referrer_policy = TRY(read_referrer_policy(params["referrerPolicy"].string())),
                              .initiator_url = url::Url::parse(params["initiatorUrl"].string()),
                              .referrer = url::Url::parse(params["referrer"].string()),
                              .transition = read_transition(params["transitionType"].string())},
                             [respond = command.respond, id = frame->id()](const std::string& loader_id,
                                                                           const Result<void>& outcome) {
                               Json reply{{"frameId", id}, {"isDownload", false}};
                               if (!loader_id.empty()) reply.set("loaderId", loader_id);
                               if (!outcome)
                                 reply.set("errorText", net_error_of(outcome.error()).text)
                                     .set("cause", page::describe_failure(outcome.error()));
                               respond(reply);
                             });
    return replies_later();
  }

  Outcome reload(const Command& command) {
    Frame& frame = page().main_frame();
    if (command.params.contains("loaderId") && command.params["loaderId"].string() != frame.loader_id())
      return fail(CdpError::BadValue, "Reload was discarded because the page already navigated");
    frame.reload_as(command.params["ignoreCache"].boolean() ? "reloadBypassingCache" : "reload", nullptr);
    return {};
  }

  Outcome stop_loading(const Command&) {
    page().main_frame().cancel_navigation();
    page().main_frame().stop_loading();
    return {};
  }

  Outcome set_document_content(const Command& command) {
    Frame& frame = *TRY(frame_of(command));
    frame.mark_window_seen();
    const js::RealmScope scope(frame.window().main_realm());
    web::Document& document = *TRY(web::open(frame.document()));
    TRY(web::write(document, {TRY(command.string("html"))}));
    TRY(web::close(document));
    return {};
  }

  Outcome get_history(const Command&) {
    Json entries = Json::array();
    for (const auto& step : page().history.steps()) {
      const page::HistoryItem& item = step.items.at(&page().main_frame());
      entries.push({{"id", step.id},
                    {"url", step.url},
                    {"userTypedURL", item.typed_url},
                    {"title", step.title},
                    {"transitionType", transition_of(item, entries.items().empty())}});
    }
    return Json{{"currentIndex", page().history.index()}, {"entries", entries}};
  }

  Outcome reset_history(const Command&) {
    page().history.keep_only_current_step();
    return {};
  }

  Outcome navigate_to_history_entry(const Command& command) {
    const auto& steps = page().history.steps();
    const auto found =
        std::ranges::find(steps, TRY(command.integer("entryId")), &page::SessionHistory::Step::id);
    if (found == steps.end()) return fail(CdpError::BadValue, "No entry with passed id");
    page().history.go_to(found - steps.begin());
    return {};
  }
};

}  // namespace

std::unique_ptr<Domain> make_page_navigation(Session& session) {
  return std::make_unique<PageNavigation>(session);
}

}  // namespace skiff::devtools
