#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace skiff::web::parsing {

// Unread text, with newlines normalised. https://html.spec.whatwg.org/#preprocessing-the-input-stream
class InputBuffer {
 public:
  std::string_view unread() const { return std::string_view(text_).substr(position_); }
  // `rest` is the end of unread().
  void keep_only(std::string_view rest) { position_ = text_.size() - rest.size(); }
  void append(std::string_view text);
  void prepend(std::string_view normalised);

 private:
  std::string text_;
  size_t position_ = 0;
  bool after_carriage_return_ = false;
};

// The input, cut at each insertion point. https://html.spec.whatwg.org/#insertion-point
class InputStream {
 public:
  // What comes before the innermost insertion point: the tokenizer reads it, and document.write() appends to
  // it.
  InputBuffer& front() { return parts_.back(); }
  // What comes after the outermost one: the network appends to it.
  InputBuffer& back() { return parts_.front(); }
  bool has_insertion_point() const { return parts_.size() > 1; }

  void push_insertion_point() { parts_.emplace_back(); }
  void pop_insertion_point();

 private:
  std::vector<InputBuffer> parts_{1};
};

}  // namespace skiff::web::parsing
