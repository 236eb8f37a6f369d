#include "engine/page/navigation.h"

#include "base/strings.h"
#include "engine/page/page.h"
#include "engine/runtime/clock.h"
#include "engine/runtime/host_link.h"
#include "engine/runtime/host_services.h"
#include "engine/web/csp/enforcement.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/document_load.h"
#include "engine/web/html/sandbox.h"
#include "engine/web/html/scripting/script_runner.h"
#include "engine/web/html/user_activation.h"
#include "engine/web/html/window.h"
#include "engine/web/xml/xml_parser.h"

namespace skiff::page {
namespace {

constexpr ErrorKind not_a_page{"NotAPage"};

bool is_markup(const url::MimeType& type) {
  return type.is_html() || is_one_of(type.essence(), {"application/xhtml+xml", "image/svg+xml"});
}

bool is_text(const url::MimeType& type) {
  return type.type() == "text" || type.is_json() || type.is_javascript() || type.is_xml();
}

bool is_attachment(const web::ResponseHead& head) {
  return starts_with_ignoring_case(trim(head.headers.get("content-disposition").value_or("")), "attachment");
}

// https://html.spec.whatwg.org/#the-x-frame-options-header
bool refuses_framing(const web::ResponseHead& head, const Frame& frame) {
  for (const std::string& value : head.headers.get_split("x-frame-options")) {
    for (const Frame* above = frame.parent_frame(); above; above = above->parent_frame()) {
      if (equals_ignoring_case(value, "deny")) return true;
      if (equals_ignoring_case(value, "sameorigin") && above->document().origin() != head.url.origin())
        return true;
    }
  }
  return false;
}

Result<void> check_framing(const web::ResponseHead& head, const web::csp::Policies& policies,
                           const Frame& frame) {
  const std::optional<bool> verdict = web::csp::allows_ancestors(policies, frame);
  if (verdict ? *verdict : !refuses_framing(head, frame)) return {};
  return fail(FetchError::Blocked,
              concat(verdict ? "frame-ancestors" : "X-Frame-Options", " forbids framing it"));
}

}  // namespace

Navigation::Navigation(Frame& frame, web::Document* source, HistoryItem item, bool adds_step,
                       Frame::NavigationEnded on_end)
    : frame_(&frame),
      item_(std::move(item)),
      adds_step_(adds_step),
      has_source_(source != nullptr),
      on_end_(std::move(on_end)),
      loader_id_(make_token()),
      started_ms_(runtime::page_time_ms()) {
  // Going back to about:srcdoc or about:blank has no source; the parent made that document.
  if (!source && item_.request.url.scheme() == "about" && frame.parent())
    source = &frame.parent()->document();
  request_ = make_request(source);
  if (!source) return;
  source_base_url_ = source->base_url();
  if (item_.request.url.is_local() || item_.request.srcdoc)
    source_policies_ = web::csp::policies_of(source->global_scope());
}

web::FetchRequest Navigation::make_request(web::Document* source) const {
  const web::NavigationRequest& asked = item_.request;
  web::FetchRequest request{.url = asked.url,
                            .mode = web::RequestMode::Navigate,
                            .destination = frame_->parent() ? "iframe" : "document",
                            .referrer = source ? source->url() : url::Url(),
                            .referrer_policy = asked.referrer_policy,
                            .frame_id = frame_->id(),
                            .loader_id = loader_id_};
  if (asked.body) {
    request.method = "POST";
    request.body = std::make_shared<const std::string>(*asked.body);
    request.headers.set("Content-Type", asked.content_type);
  }
  if (source) request.origin = source->origin();
  if (asked.initiator_url) {
    request.origin = asked.initiator_url->origin();
    request.referrer = asked.initiator_url;
  }
  if (asked.referrer) request.referrer = asked.referrer;
  if (source && request.referrer_policy.empty())
    request.referrer_policy = web::referrer_policy_of(source->global_scope());
  if (frame_->parent()) request.site_for_cookies = frame_->parent()->window().site_for_cookies();
  return request;
}

void Navigation::start() {
  const js::Persistent<Navigation> self(this);
  if (item_.request.srcdoc || item_.request.url.is_about_blank())
    return frame_->window().queue_task([self] { self->show_markup(); });
  if (const Result<void> allowed = check_frame_source(request_.url, /*is_redirected=*/false); !allowed) {
    return frame_->window().queue_task([self, allowed] {
      if (!self->has_ended_) self->show_error_page(allowed.error());
    });
  }
  if (kind.starts_with("reload")) request_.cache = kind == "reload" ? "no-cache" : "reload";
  fetch_ = js::make<web::NetworkFetch>(nullptr, request_);
  fetch_->start();
  fetch_->deliver_to(make_callbacks());
}

web::FetchCallbacks Navigation::make_callbacks() {
  const js::Persistent<Navigation> self(this);
  return {.on_head = [self](const web::ResponseHead& head) { self->receive_head(head); },
          .on_chunk = [self](const std::string& bytes) { self->receive_chunk(bytes); },
          .on_end = [self](const Result<void>& outcome) { self->receive_end(outcome); }};
}

Result<void> Navigation::check_frame_source(const url::Url& url, bool is_redirected) const {
  if (!frame_->parent()) return {};
  return web::csp::check_url(frame_->parent()->window(), "frame-src", url,
                             is_redirected ? &request_.url : nullptr);
}

void Navigation::end(const Result<void>& outcome) {
  has_ended_ = true;
  if (const auto on_end = std::exchange(on_end_, {})) on_end(loader_id_, outcome);
}

void Navigation::cancel() {
  if (fetch_) fetch_.Release()->cancel();
  end(fail(FetchError::Aborted, "the navigation was stopped or replaced by another"));
}

void Navigation::refuse() {
  loader_id_.clear();
  cancel();
}

// The frame keeps the document that it has.
void Navigation::give_up(Error error) {
  end(std::unexpected(std::move(error)));
  cancel();
  frame_->navigation_ended_without_document();
}

Commit Navigation::describe(url::Url url, url::Origin origin) const {
  return {item_, adds_step_, loader_id_, started_ms_, std::move(url), std::move(origin)};
}

// False if script has meanwhile removed the frame.
bool Navigation::vacate_frame(const std::optional<Error>& failure) {
  if (!frame_->parent() && !began_elsewhere_) frame_->page().history.note_title();
  failure ? end(std::unexpected(*failure)) : end({});
  // Clients expect to have had the reply for a moment when the new document is announced.
  runtime::flush_to_host();
  if (frame_->vacate()) return true;
  cancel();
  return false;
}

// False if script has meanwhile removed the frame or the document.
bool Navigation::commit(const Commit& commit, const web::ResponseHead* head,
                        const std::optional<Error>& failure) {
  Page& page = frame_->page();
  if (!vacate_frame(failure)) return false;
  // Clients have heard all that went before from the other process.
  if (began_elsewhere_) runtime::notify_host("process.entered", {{"targetId", frame_->id()}});
  document_ = &frame_->commit(commit);
  if (!frame_->parent()) {
    page.node_ids().reset();
    web::forget_user_activation();
    page.status = {.response = head ? std::optional(*head) : std::nullopt, .navigation_error = failure};
  }
  document_->global_scope().on_deactivation(this,
                                            [self = js::Persistent<Navigation>(this)] { self->cancel(); });
  if (head) apply_headers(*head);
  page.notify(&PageObserver::did_prepare_document, *frame_);
  return document_->window() != nullptr;
}

void Navigation::show_markup() {
  if (has_ended_) return;
  Commit details = describe(item_.request.url, request_.origin.value_or(url::Origin()));
  details.policies = source_policies_;
  if (details.url.scheme() == "about") details.about_base_url = source_base_url_;
  if (!commit(details, nullptr, std::nullopt)) return;
  const js::RealmScope realm(document_->global_scope().main_realm());
  parser_ = web::HtmlParser::create(*document_, &web::ScriptRunner::of(*document_),
                                    {.scripting = web::is_scripting_enabled(*document_)});
  parser_->append_text(item_.request.srcdoc.value_or(""));
  parser_->finish();
}

void Navigation::show_error_page(const Error& error) {
  // Drivers know this address from Chromium.
  Commit details =
      describe(url::Url::parse("chrome-error://chromewebdata/").value_or(url::Url()), url::Origin());
  details.is_error_page = true;
  if (!commit(details, nullptr, error)) return;
  web::HtmlParser::create(*document_, &web::ScriptRunner::of(*document_))->finish();
}

void Navigation::receive_head(const web::ResponseHead& head) {
  const url::MimeType type = head.mime_type().value_or(url::MimeType("text/html"));
  if (head.status == 204 || head.status == 205)
    return give_up({FetchError::Aborted, concat("HTTP ", head.status, " has no content to show")});
  if (is_attachment(head) || !(is_markup(type) || is_text(type)))
    return give_up({not_a_page, concat("the response is a file to download (", type.essence(), ')')});
  web::csp::Policies policies = head.url.is_local() ? source_policies_ : web::csp::policies_in(head);
  Result<void> allowed = head.url.is_local() ? Result<void>() : check_framing(head, policies, *frame_);
  if (allowed && head.redirected) allowed = check_frame_source(head.url, /*is_redirected=*/true);
  if (!allowed) {
    fetch_.Release()->cancel();
    return show_error_page(allowed.error());
  }

  // After a redirect, reloading repeats the last request.
  request_ = fetch_->request();
  item_.request.url = head.url;
  if (request_.method == "GET") item_.request.body.reset();
  if (fetch_->is_for_fresh_process()) return leave_process(head);
  Commit details = describe(head.url, head.url.origin());
  details.policies = std::move(policies);
  details.content_type = type.essence();
  // At the top, data such as a feed stays text, which is what a reader wants of it.
  details.is_xml = type.is_xml() && (is_markup(type) || frame_->parent());
  if (!commit(details, &head, std::nullopt)) return;
  if (details.is_xml) {
    parser_ = web::create_xml_parser(*document_, web::ScriptRunner::of(*document_), type.encoding());
    return;
  }

  web::ParserOptions options{.transport_encoding = type.encoding(), .plain_text = !is_markup(type)};
  options.scripting = web::is_scripting_enabled(*document_);
  if (type.is_json() || type.is_xml()) options.fallback_encoding = url::Encoding::utf8();
  if (const Frame* parent = frame_->parent_frame();
      parent && parent->document().origin() == document_->origin())
    options.fallback_encoding =
        url::Encoding::for_label(parent->document().encoding()).value_or(options.fallback_encoding);
  const js::RealmScope realm(document_->global_scope().main_realm());
  parser_ = web::HtmlParser::create(*document_, &web::ScriptRunner::of(*document_), options);
}

void Navigation::apply_headers(const web::ResponseHead& head) {
  web::DocumentLoad& load = web::DocumentLoad::of(*document_);
  load.timing.response_start = document_->global_scope().now();
  if (kind != "differentDocument")
    load.timing.navigation_type = kind.starts_with("reload") ? "reload" : "back_forward";
  load.timing.protocol = head.protocol;
  load.timing.status = head.status;
  load.last_modified_header = head.headers.get("last-modified");
  if (request_.referrer && request_.referrer->is_http()) load.referrer = request_.referrer->href();
  if (const auto policy = head.headers.get("referrer-policy"))
    web::set_referrer_policy(document_->global_scope(), *policy);
  if (const auto refresh = head.headers.get("refresh")) web::schedule_refresh(*document_, *refresh);
}

void Navigation::receive_chunk(std::string_view bytes) {
  if (!parser_) return;
  const js::RealmScope realm(document_->global_scope().main_realm());
  parser_->append_bytes(bytes);
}

void Navigation::receive_end(const Result<void>& outcome) {
  fetch_ = nullptr;
  if (!has_ended_ && !outcome && outcome.error().kind == FetchError::Aborted) return give_up(outcome.error());
  if (!has_ended_ && !outcome) return show_error_page(outcome.error());
  if (!parser_) return;
  if (!outcome && !frame_->parent()) frame_->page().status.document_error = outcome.error();
  web::DocumentLoad::of(*document_).timing.response_end = document_->global_scope().now();
  const js::RealmScope realm(document_->global_scope().main_realm());
  parser_->finish();
}

void Navigation::Trace(js::Visitor* visitor) const { js::trace(visitor, frame_, fetch_, document_, parser_); }

}  // namespace skiff::page
