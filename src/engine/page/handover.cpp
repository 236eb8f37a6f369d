// What a tab takes along to a fresh process; docs/channel.md has the steps. The state comes from a process
// that may have been subverted, so nothing in it decides an origin.
#include "base/strings.h"
#include "engine/page/navigation.h"
#include "engine/page/page.h"
#include "engine/runtime/clock.h"
#include "engine/web/html/window.h"

namespace skiff::page {
namespace {

// Fifty of each must fit in one message. Going back to a larger post sends a GET.
constexpr size_t max_saved_bytes = 2U << 20U;

Json save_bytes(const std::optional<std::string>& bytes) {
  return bytes && bytes->size() <= max_saved_bytes ? Json(base64_encode(*bytes)) : Json();
}

std::optional<std::string> load_bytes(const Json& saved) {
  return saved.is_string() ? base64_decode(saved.string()) : std::nullopt;
}

Json save_url(const std::optional<url::Url>& url) { return url ? Json(url->href()) : Json(); }

std::string_view load_kind(const Json& saved) {
  for (const std::string_view kind : {"reload", "reloadBypassingCache", "historyDifferentDocument"})
    if (saved.string() == kind) return kind;
  return "differentDocument";
}

}  // namespace

Json HistoryItem::to_json() const {
  return {{"id", id},
          {"documentId", document_id},
          {"url", request.url.href()},
          {"body", save_bytes(request.body)},
          {"contentType", request.content_type},
          {"referrerPolicy", request.referrer_policy},
          {"initiatorUrl", save_url(request.initiator_url)},
          {"referrer", save_url(request.referrer)},
          {"transition", request.transition},
          {"reason", request.reason},
          {"state", save_bytes(state)},
          {"typedUrl", typed_url}};
}

HistoryItem HistoryItem::from_json(const Json& saved) {
  return {.id = static_cast<uint64_t>(saved["id"].integer()),
          .document_id = static_cast<uint64_t>(saved["documentId"].integer()),
          .request = {.url = url::Url::parse(saved["url"].string()).value_or(url::Url()),
                      .body = load_bytes(saved["body"]),
                      .content_type = saved["contentType"].string(),
                      .referrer_policy = saved["referrerPolicy"].string(),
                      .initiator_url = url::Url::parse(saved["initiatorUrl"].string()),
                      .referrer = url::Url::parse(saved["referrer"].string()),
                      .transition = saved["transition"].string(),
                      .reason = saved["reason"].string()},
          .state = load_bytes(saved["state"]),
          .typed_url = saved["typedUrl"].string()};
}

Json SessionHistory::save() const {
  Json steps = Json::array();
  for (const Step& step : steps_)
    steps.push({{"id", step.id}, {"title", step.title}, {"item", step.items.at(main_frame_).to_json()}});
  return {{"steps", std::move(steps)},
          {"index", index_},
          {"lastStepId", last_step_id_},
          {"lastItemId", last_item_id_}};
}

void SessionHistory::load(const Json& saved) {
  const auto index = static_cast<size_t>(saved["index"].integer());
  if (index >= saved["steps"].items().size()) return;
  steps_.clear();
  for (const Json& step : saved["steps"].items()) {
    const HistoryItem item = HistoryItem::from_json(step["item"]);
    steps_.push_back({static_cast<int>(step["id"].integer()),
                      item.request.url.href(),
                      step["title"].string(),
                      {{main_frame_, item}}});
  }
  index_ = index;
  last_step_id_ = static_cast<int>(saved["lastStepId"].integer());
  last_item_id_ = saved["lastItemId"].integer();
}

Json Page::leave_process() {
  main_frame_->window().discard();
  waits.abandon();
  std::erase(open_pages(), this);
  has_left_ = true;
  Json state{{"history", history.save()},
             {"name", main_frame_->name},
             {"skippedMs", runtime::page_time_ms() - runtime::real_time_ms()},
             {"nextRequest", web::next_request_serial()}};
  if (prepared_answer_) state.set("dialogAnswer", *prepared_answer_ ? Json(**prepared_answer_) : Json());
  notify(&PageObserver::will_leave_process, state);
  return state;
}

void Page::enter_process(const Json& state) {
  history.load(state["history"]);
  main_frame_->name = state["name"].string();
  runtime::skip_page_time(std::max(0.0, state["skippedMs"].number()));
  web::skip_request_serials(state["nextRequest"].integer());
  if (const Json* answer = state.find("dialogAnswer"))
    prepare_dialog_answer(answer->is_string() ? std::optional(answer->string()) : std::nullopt);
  notify(&PageObserver::did_enter_process, state);
}

void Navigation::leave_process(const web::ResponseHead& head) {
  if (!vacate_frame(std::nullopt)) return;
  Json navigation{{"item", item_.to_json()},      {"addsStep", adds_step_},
                  {"loaderId", loader_id_},       {"kind", kind},
                  {"startedMs", started_ms_},     {"referrer", save_url(request_.referrer)},
                  {"redirected", head.redirected}};
  if (head.sniffed_type) navigation.set("sniffedType", head.sniffed_type->serialize());
  Json state = frame_->page().leave_process();
  state.set("navigation", std::move(navigation));
  runtime::notify_host("process.leave", {{"targetId", frame_->id()}, {"state", std::move(state)}});
  cancel();
}

void Navigation::enter_process(Page& page, const Json& notice) {
  page.enter_process(notice["state"]);
  const Json& saved = notice["state"]["navigation"];
  HistoryItem item = HistoryItem::from_json(saved["item"]);
  const url::Url fetched = url::Url::parse(notice["url"].string()).value_or(url::Url());
  if (!item.request.url.equals_ignoring_fragment(fetched)) item.request.url = fetched;

  Navigation& self = *js::make<Navigation>(page.main_frame(), nullptr, std::move(item),
                                           saved["addsStep"].boolean(), Frame::NavigationEnded());
  self.began_elsewhere_ = true;
  self.kind = load_kind(saved["kind"]);
  self.started_ms_ = saved["startedMs"].number();
  self.request_.loader_id = self.loader_id_ = saved["loaderId"].string();
  self.request_.referrer = url::Url::parse(saved["referrer"].string());
  page.main_frame().resume(self);
  self.fetch_ = js::make<web::NetworkFetch>(nullptr, self.request_);
  self.fetch_->deliver_to(self.make_callbacks());
  self.fetch_->adopt(notice["head"], saved["redirected"].boolean(),
                     url::MimeType::parse(saved["sniffedType"].string()));
}

}  // namespace skiff::page
