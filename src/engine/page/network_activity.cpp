#include "engine/page/network_activity.h"

#include "engine/page/page.h"
#include "engine/runtime/clock.h"
#include "engine/web/dom/document.h"
#include "engine/web/fetch/request_labels.h"
#include "engine/web/html/global_scope.h"

namespace skiff::page {
namespace {

// A request that has outlived its frame falls to the first page.
const Frame* find_frame(const web::GlobalScope* client, const std::string& frame_id) {
  const std::vector<Page*>& pages = Page::open_pages();
  const web::Document* document = client ? client->associated_document() : nullptr;
  if (const Frame* frame = document ? Frame::of(*document) : nullptr) return frame;
  for (const Page* page : pages)
    if (const Frame* frame = page->find_frame(frame_id)) return frame;
  return pages.empty() ? nullptr : &pages.front()->main_frame();
}

}  // namespace

// Passes what happens to a fetch on to the page that made it.
class NetworkActivity::Router final : public web::NetworkObserver {
 public:
  web::RequestHome home_of(web::GlobalScope* client, const std::string& frame_id) override {
    const Frame* frame = find_frame(client, frame_id);
    if (!frame) return {};
    return {frame->page().main_frame().id(), frame->id(), &runtime::EventLoop::current()};
  }
  void will_send(const web::FetchInfo& fetch, const web::ResponseHead* redirect) override {
    if (!owners_.contains(fetch.id())) owners_[fetch.id()] = find_owner(fetch);
    if (NetworkActivity* owner = owners_[fetch.id()]) owner->will_send(fetch, redirect);
  }
  void did_receive_response(const web::FetchInfo& fetch, const web::ResponseHead& head) override {
    if (NetworkActivity* owner = owners_[fetch.id()]) owner->did_receive_response(fetch, head);
  }
  void did_receive_data(const web::FetchInfo& fetch, std::string_view bytes) override {
    if (NetworkActivity* owner = owners_[fetch.id()]) owner->did_receive_data(fetch, bytes);
  }
  void did_finish(const web::FetchInfo& fetch) override {
    if (NetworkActivity* owner = owners_.extract(fetch.id()).mapped()) owner->did_finish(fetch);
  }
  void did_fail(const web::FetchInfo& fetch, const Error& error) override {
    if (NetworkActivity* owner = owners_.extract(fetch.id()).mapped()) owner->did_fail(fetch, error);
  }

 private:
  static NetworkActivity* find_owner(const web::FetchInfo& fetch) {
    const Frame* frame = find_frame(fetch.client(), fetch.request().frame_id);
    return frame ? &frame->page().network : nullptr;
  }

  std::map<uint64_t, NetworkActivity*> owners_;
};

NetworkActivity::NetworkActivity(Page& page) : page_(page) {
  static auto& router = *new Router;
  web::NetworkObserver::current = &router;
}

NetworkActivity::~NetworkActivity() {
  web::NetworkObserver::current = nullptr;
  for (const runtime::TimerId timer : idle_timers_) runtime::EventLoop::current().cancel(timer);
}

std::vector<std::string> NetworkActivity::urls_in_flight() const {
  std::vector<std::string> urls;
  for (const auto& [id, request] : requests_)
    if (!request.fetch.is_in_background()) urls.push_back(request.fetch.request().url.href());
  return urls;
}

Request NetworkActivity::identify(const web::FetchInfo& fetch) const {
  const web::FetchRequest& request = fetch.request();
  // CDP gives a navigation's request its loader's id.
  if (!request.loader_id.empty()) return {fetch, request.loader_id, request.frame_id, request.loader_id};
  const Frame& frame = *find_frame(fetch.client(), request.frame_id);
  return {fetch, web::request_id({page_.main_frame().id()}, fetch), frame.id(), frame.loader_id()};
}

Request NetworkActivity::take(const web::FetchInfo& fetch) {
  if (!fetch.is_in_background()) --in_flight_;
  return requests_.extract(fetch.id()).mapped();
}

void NetworkActivity::will_send(const web::FetchInfo& fetch, const web::ResponseHead* redirect) {
  if (!redirect) {
    requests_.emplace(fetch.id(), identify(fetch));
    if (!fetch.is_in_background()) ++in_flight_;
  }
  const Request& request = requests_.at(fetch.id());
  update_quiet();
  page_.notify(&PageObserver::will_send, request, redirect);
}

void NetworkActivity::did_receive_response(const web::FetchInfo& fetch, const web::ResponseHead& head) {
  if (!fetch.is_in_background()) page_.status.note_response(fetch.request(), head);
  page_.notify(&PageObserver::did_receive_response, requests_.at(fetch.id()), head);
}

void NetworkActivity::did_receive_data(const web::FetchInfo& fetch, std::string_view bytes) {
  page_.notify(&PageObserver::did_receive_data, requests_.at(fetch.id()), bytes);
}

void NetworkActivity::did_finish(const web::FetchInfo& fetch) {
  page_.notify(&PageObserver::did_finish, take(fetch));
  update_quiet();
}

void NetworkActivity::did_fail(const web::FetchInfo& fetch, const Error& error) {
  if (error.kind != FetchError::Aborted && !fetch.is_in_background())
    page_.status.note_failure(fetch.request());
  page_.notify(&PageObserver::did_fail, take(fetch), error);
  update_quiet();
}

void NetworkActivity::update_quiet() {
  for (const size_t level : {1, 0}) {
    const bool is_quiet = in_flight() <= level * almost_idle_requests;
    if (is_quiet == quiet_since_.at(level).has_value()) continue;
    quiet_since_.at(level) = is_quiet ? std::optional(runtime::page_time_ms()) : std::nullopt;
    start_idle_timer(level);
  }
}

void NetworkActivity::restart_idle_timers() {
  for (const size_t level : {1, 0}) {
    if (quiet_since_.at(level)) quiet_since_.at(level) = runtime::page_time_ms();
    start_idle_timer(level);
  }
}

void NetworkActivity::start_idle_timer(size_t level) {
  runtime::EventLoop& loop = runtime::EventLoop::current();
  loop.cancel(idle_timers_.at(level));
  if (!quiet_since_.at(level)) return;
  idle_timers_.at(level) = loop.post_after(idle_ms, [this, level] {
    for (Frame* frame : page_.frames())
      if (frame->has_reached("DOMContentLoaded"))
        frame->reach(level == 0 ? "networkIdle" : "networkAlmostIdle");
  });
}

}  // namespace skiff::page
