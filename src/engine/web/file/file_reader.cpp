#include "engine/web/file/file_reader.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/web/dom/dom_exception.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/xhr/progress_event.h"
#include "url/mime_type.h"

namespace skiff::web {

Result<void> FileReader::read_as_array_buffer(const Blob& blob) { return read(blob, js::to_array_buffer); }

Result<void> FileReader::read_as_binary_string(const Blob& blob) {
  return read(blob, [](const std::string& bytes) { return js::to_js(from_latin1(bytes)); });
}

Result<void> FileReader::read_as_text(const Blob& blob, const std::optional<std::string>& label) {
  std::optional<url::Encoding> encoding = url::Encoding::for_label(label.value_or(""));
  if (!encoding) encoding = url::MimeType::parse(blob.type()).and_then(&url::MimeType::encoding);
  return read(blob, [encoding](const std::string& bytes) {
    return js::to_js(url::decode(bytes, encoding.value_or(url::Encoding())));
  });
}

Result<void> FileReader::read_as_data_url(const Blob& blob) {
  return read(blob, [type = blob.type().empty() ? "application/octet-stream"
                                                : blob.type()](const std::string& bytes) {
    return js::to_js(concat("data:", type, ";base64,", base64_encode(bytes)));
  });
}

// https://w3c.github.io/FileAPI/#readOperation
Result<void> FileReader::read(const Blob& blob, std::function<js::Local(const std::string&)> package) {
  if (state_ == State::Loading) return fail(DomError::InvalidState, "the reader is already reading");
  state_ = State::Loading;
  result_.clear();
  error_ = nullptr;
  ++read_number_;

  const size_t size = blob.size();
  queue_step([this, size] { fire_progress_event(*this, "loadstart"_atom, 0, size); });
  if (size > 0) queue_step([this, size] { fire_progress_event(*this, "progress"_atom, size, size); });
  queue_step([this, bytes = blob.contents(), package = std::move(package)] {
    state_ = State::Done;
    result_.set(package(*bytes));
    fire_progress_event(*this, "load"_atom, bytes->size(), bytes->size());
    if (state_ != State::Loading) fire_progress_event(*this, "loadend"_atom, bytes->size(), bytes->size());
  });
  return {};
}

void FileReader::queue_step(std::function<void()> step) {
  GlobalScope::current().queue_task(
      [self = js::Persistent<FileReader>(this), number = read_number_, step = std::move(step)] {
        if (self->read_number_ == number) step();
      });
}

void FileReader::abort() {
  result_.clear();
  if (state_ != State::Loading) return;
  state_ = State::Done;
  error_ = js::make<DOMException>("the read was aborted", "AbortError");
  ++read_number_;
  fire_progress_event(*this, "abort"_atom, 0, 0);
  if (state_ != State::Loading) fire_progress_event(*this, "loadend"_atom, 0, 0);
}

void FileReader::Trace(js::Visitor* visitor) const {
  js::trace(visitor, result_, error_);
  EventTarget::Trace(visitor);
}

}  // namespace skiff::web
