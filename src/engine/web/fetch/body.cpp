#include "engine/web/fetch/body.h"

#include "engine/js/promise.h"
#include "engine/web/dom/abort_signal.h"
#include "engine/web/fetch/headers.h"
#include "engine/web/fetch/multipart.h"

#include "engine/web/xhr/form_data.h"
#include "url/percent_encoding.h"

namespace skiff::web {
namespace {

// The download pauses when a stream's reader is this far behind.
constexpr size_t max_unread_bytes = size_t{8} << 20U;

Result<FormData*> parse_form(std::string_view bytes, const std::optional<url::MimeType>& type) {
  if (type && type->essence() == "multipart/form-data")
    return parse_multipart(bytes, type->parameter("boundary").value_or(""));
  if (!type || type->essence() != "application/x-www-form-urlencoded")
    return fail(JsError::Type, "the body's Content-Type is not a form's");
  auto* form = js::make<FormData>();
  for (auto& [name, value] : url::parse_form_urlencoded(bytes))
    form->append(std::move(name), std::move(value));
  return form;
}

}  // namespace

Body::Body(Headers& headers) : headers_(&headers) {}
Body::~Body() = default;

void Body::set_body(const ExtractedBody& body) {
  whole_ = body.bytes;
  state_ = whole_ ? State::Whole : State::Streamed;
  if (!whole_) stream_.set(body.stream);
  if (!body.type.empty() && !headers_->list().contains("Content-Type"))
    std::ignore = headers_->append("Content-Type", body.type);
}

bool Body::body_used() const {
  return is_consumed_ || (!stream_.empty() && streams::is_disturbed(stream_.get()));
}
bool Body::is_unusable() const {
  return is_consumed_ || (!stream_.empty() && streams::is_unusable(stream_.get()));
}

Result<js::Local> Body::body() {
  if (!has_body()) return js::to_js(nullptr);
  if (stream_.empty()) stream_.set(TRY(make_stream()));
  return stream_.get();
}

Result<js::Local> Body::make_stream() {
  if (is_consumed_) {
    // It only has to look spent and locked.
    const js::Local spent = TRY(streams::from_bytes(""));
    TRY(streams::read_all(spent, *this, [](const auto&, js::Local) {}));
    return spent;
  }
  const auto pull = [this](const auto&) -> Result<js::Local> { return js::to_js(request(Format::Chunk)); };
  const auto cancel = [this](const auto&) -> Result<js::Local> {
    is_cancelled_ = true;
    if (clones_.empty()) stop_receiving();
    return js::to_js(std::monostate());
  };
  const js::Local stream =
      TRY(streams::from_source(js::make_function(pull, this), js::make_function(cancel, this)));
  heed_signal();
  if (state_ == State::Failed) streams::error(stream, error_.get());
  source_stream_.set(stream);
  return stream;
}

Result<void> Body::clone_body_to(Body& copy) {
  if (is_unusable()) return fail(JsError::Type, "the body has already been used");
  if (!stream_.empty()) {
    const auto [mine, theirs] = TRY(streams::tee(stream_.get()));
    stream_.set(mine);
    copy.stream_.set(theirs);
    copy.state_ = is_streamed() ? State::Streamed : State::Whole;
    return {};
  }
  copy.state_ = state_;
  copy.received_ = received_;
  copy.whole_ = whole_;
  copy.signal_ = signal_;
  copy.error_.set(error_.get());
  if (state_ == State::Receiving) clones_.emplace_back(&copy);
  return {};
}

Result<void> Body::move_body_to(Body& other) {
  if (is_unusable()) return fail(JsError::Type, "the body has already been used");
  if (!stream_.empty()) other.stream_.set(TRY(streams::proxy(stream_.get())));
  other.state_ = state_;
  other.whole_ = whole_;
  mark_used();
  return {};
}

// https://fetch.spec.whatwg.org/#concept-body-consume-body
js::Promise* Body::consume(Format format) {
  if (has_body() && stream_.empty() && !is_consumed_) {
    is_consumed_ = true;
    return request(format);
  }
  auto* promise = js::make<js::Promise>();
  if (!has_body()) {
    resolve_with(*promise, format, share_bytes(""));
    return promise;
  }
  const Result<void> reading = read_stream(
      [this, format](std::optional<std::string> bytes, js::Local reason) {
        js::Promise* reader = stream_reader_.Release();
        if (reader && bytes) resolve_with(*reader, format, share_bytes(std::move(*bytes)));
        if (reader && !bytes) reader->reject_value(reason);
      },
      *this);
  if (reading)
    stream_reader_ = promise;
  else
    promise->reject(reading.error());
  return promise;
}

Result<void> Body::read_stream(streams::OnRead on_done, js::Wrappable& owner) {
  if (is_unusable()) return fail(JsError::Type, "the body has already been used");
  return streams::read_all(stream_.get(), owner, std::move(on_done));
}

js::Promise* Body::request(Format format) {
  auto* promise = js::make<js::Promise>();
  reader_ = promise;
  reader_format_ = format;
  heed_signal();
  serve_reader();
  return promise;
}

void Body::serve_reader() {
  if (!reader_) return;
  if (state_ == State::Failed)
    reader_.Release()->reject_value(error_.get());
  else if (reader_format_ == Format::Chunk)
    serve_chunk();
  else if (state_ == State::Whole)
    resolve_with(*reader_.Release(), reader_format_, std::exchange(whole_, nullptr));
}

// The stream's source expects the bytes, if any, and whether they are the last.
void Body::serve_chunk() {
  if (state_ == State::Receiving && received_.empty()) return;
  const SharedBytes bytes =
      whole_ ? std::exchange(whole_, nullptr) : share_bytes(std::exchange(received_, {}));
  if (fetch_) fetch_->set_paused(false);
  js::Promise& reader = *reader_.Release();
  const js::RealmScope scope(reader.realm());
  const v8::Local<v8::Object> part =
      v8::Object::New(js::isolate(), v8::Null(js::isolate()), nullptr, nullptr, 0);
  js::define_property(part, "bytes", js::to_uint8_array(*bytes));
  js::define_property(part, "isLast", js::to_js(state_ == State::Whole));
  reader.resolve(part);
}

void Body::resolve_with(js::Promise& promise, Format format, const SharedBytes& bytes) const {
  const js::RealmScope scope(promise.realm());
  js::Local thrown;
  Result<js::Local> value;
  {
    const v8::TryCatch caught(js::isolate());
    value = package(format, bytes);
    if (caught.HasTerminated()) return;
    thrown = caught.Exception();
  }
  if (value)
    promise.resolve(*value);
  else
    promise.reject_value(thrown.IsEmpty() ? js::to_exception(value.error()) : thrown);
}

Result<js::Local> Body::package(Format format, const SharedBytes& bytes) const {
  switch (format) {
    case Format::ArrayBuffer: return js::to_array_buffer(*bytes);
    case Format::Blob:
      return js::to_js(js::make<Blob>(
          bytes, headers_->list().mime_type().transform(&url::MimeType::serialize).value_or("")));
    case Format::FormData: return js::to_js(TRY(parse_form(*bytes, headers_->list().mime_type())));
    case Format::Json:
      return js::checked(
          v8::JSON::Parse(js::current_context(), js::to_js_string(url::decode_utf8_dropping_bom(*bytes))));
    case Format::Text: return js::to_js(url::decode_utf8_dropping_bom(*bytes));
    default: return js::to_uint8_array(*bytes);
  }
}

void Body::begin_receiving(Fetch& fetch, AbortSignal* signal) {
  state_ = State::Receiving;
  fetch_ = &fetch;
  signal_ = signal;
}

// Script can clone a clone any number of times, so the family is walked without recursion.
template <class Visit>
void Body::for_each_receiver(Visit visit) {
  js::RootedVector<Body> family;
  family.push_back(this);
  for (size_t index = 0; index < family.size(); ++index)
    family.insert(family.end(), family[index]->clones_.begin(), family[index]->clones_.end());
  for (Body* body : family)
    if (body->state_ == State::Receiving) visit(*body);
}

void Body::receive(std::string_view bytes) {
  for_each_receiver([&](Body& body) {
    if (!body.is_cancelled_) body.received_ += bytes;
    body.serve_reader();
  });
  if (fetch_ && !stream_.empty() && clones_.empty() && received_.size() > max_unread_bytes)
    fetch_->set_paused(true);
}

void Body::finish_receiving() {
  for_each_receiver([](Body& body) {
    body.state_ = State::Whole;
    body.whole_ = share_bytes(std::exchange(body.received_, {}));
    body.clones_.clear();
    body.serve_reader();
  });
}

void Body::fail_receiving(js::Local reason) {
  for_each_receiver([&](Body& body) { body.fail_with(reason); });
}

void Body::fail_with(js::Local reason) {
  state_ = State::Failed;
  error_.set(reason);
  received_.clear();
  whole_.reset();
  if (!source_stream_.empty()) streams::error(source_stream_.get(), reason);
  serve_reader();
}

void Body::heed_signal() {
  if (signal_ && signal_->aborted() && state_ == State::Whole) fail_with(signal_->reason());
}

void Body::stop_receiving() {
  if (fetch_) fetch_->cancel();
  if (signal_) signal_->remove_algorithms(*this);
}

void Body::Trace(js::Visitor* visitor) const {
  js::trace(visitor, headers_, error_, stream_, source_stream_, fetch_, signal_, clones_, reader_,
            stream_reader_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
