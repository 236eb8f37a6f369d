#pragma once

#include "engine/page/frame.h"
#include "engine/web/csp/policy.h"
#include "engine/web/fetch/network_fetch.h"

namespace skiff::web {
class HtmlParser;
}

namespace skiff::page {

// What a frame needs to show a new document.
struct Commit {
  const HistoryItem& item;
  bool adds_step;
  std::string loader_id;
  double started_ms;
  url::Url url;
  url::Origin origin;
  std::optional<url::Url> about_base_url;
  std::string content_type = "text/html";
  bool is_error_page = false;
  bool is_xml = false;
  web::csp::Policies policies;
};

// One trip to another document: its request, then its body on the way to the parser.
// https://html.spec.whatwg.org/#beginning-navigation
class Navigation final : public js::Cell {
 public:
  Navigation(Frame& frame, web::Document* source, HistoryItem item, bool adds_step,
             Frame::NavigationEnded on_end);

  // In a fresh process, commits the navigation that `process.enter` describes.
  static void enter_process(Page& page, const Json& notice);

  void start();
  void cancel();
  // The page would not be left, so no loader was made.
  void refuse();
  const url::Url& url() const { return request_.url; }
  const std::string& loader_id() const { return loader_id_; }
  bool has_source() const { return has_source_; }
  // It has committed, failed or been cancelled. The body may still be arriving.
  bool has_ended() const { return has_ended_; }

  void Trace(js::Visitor* visitor) const override;

  // As CDP names it; also "reload", "reloadBypassingCache" or "historyDifferentDocument".
  std::string_view kind = "differentDocument";

 private:
  web::FetchRequest make_request(web::Document* source) const;
  Commit describe(url::Url url, url::Origin origin) const;
  web::FetchCallbacks make_callbacks();
  bool vacate_frame(const std::optional<Error>& failure);
  void leave_process(const web::ResponseHead& head);
  bool commit(const Commit& commit, const web::ResponseHead* head, const std::optional<Error>& failure);
  void end(const Result<void>& outcome);
  void give_up(Error error);

  Result<void> check_frame_source(const url::Url& url, bool is_redirected) const;
  void show_markup();
  void show_error_page(const Error& error);
  void receive_head(const web::ResponseHead& head);
  void apply_headers(const web::ResponseHead& head);
  void receive_chunk(std::string_view bytes);
  void receive_end(const Result<void>& outcome);

  js::Member<Frame> frame_;
  HistoryItem item_;
  bool adds_step_;
  bool has_source_;
  Frame::NavigationEnded on_end_;
  std::string loader_id_;
  double started_ms_;
  web::FetchRequest request_;
  std::optional<url::Url> source_base_url_;
  web::csp::Policies source_policies_;

  js::Member<web::NetworkFetch> fetch_;
  js::Member<web::Document> document_;
  js::Member<web::HtmlParser> parser_;
  bool has_ended_ = false;
  bool began_elsewhere_ = false;
};

}  // namespace skiff::page
