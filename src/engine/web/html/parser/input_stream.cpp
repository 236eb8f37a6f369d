#include "engine/web/html/parser/input_stream.h"

#include "base/unicode.h"

namespace skiff::web::parsing {

void InputBuffer::append(std::string_view text) {
  if (position_ > text_.size() / 2) text_.erase(0, std::exchange(position_, 0));
  while (!text.empty()) {
    if (after_carriage_return_ && text.front() == '\n') text.remove_prefix(1);
    const size_t end = text.find('\r');
    append_text(text_, text.substr(0, end));
    after_carriage_return_ = end != std::string_view::npos;
    if (!after_carriage_return_) return;
    text_ += '\n';
    text.remove_prefix(end + 1);
  }
}

void InputBuffer::prepend(std::string_view normalised) {
  // Overwriting what has been read spares moving the rest.
  const size_t reused = std::min(position_, normalised.size());
  position_ -= reused;
  text_.replace(position_, reused, normalised);
}

void InputStream::pop_insertion_point() {
  const InputBuffer written = std::move(parts_.back());
  parts_.pop_back();
  front().prepend(written.unread());
}

}  // namespace skiff::web::parsing
