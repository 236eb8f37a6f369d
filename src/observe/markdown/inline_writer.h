#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "observe/markdown/escape.h"

namespace skiff::observe {

// Builds one paragraph at a time. Whitespace collapses, and a span's opener is written only when text
// follows, so spans are never empty, never start or end with a space, and carry on into the next paragraph.
class InlineWriter {
 public:
  void add_text(std::string_view text);
  void add_markup(std::string_view markup);
  void add_image(std::string_view alt, std::string_view url);
  void add_space() { wants_space_ = true; }
  void add_line_break();

  void open_emphasis(std::string_view marker);
  // A link ends with its first paragraph.
  void open_link(std::string_view url);
  void close_span();
  void open_code() { ++code_depth_; }
  void close_code();

  bool empty() const { return text_.empty(); }
  bool is_only_checkbox() const { return (text_ == "[x]" || text_ == "[ ]") && ink_[0] == Ink::Markup; }
  // Whether the innermost span has had no content yet.
  bool span_is_blank() const { return !spans_.empty() && spans_.back().is_blank; }
  // Ends the paragraph, and returns it.
  std::string take(InlineContext context);

 private:
  struct Span {
    std::string_view opener;
    std::string closer;
    bool is_blank = true;
  };

  void begin_content();
  void append(std::string_view text, Ink ink);
  void end_code();
  void end_span(Span& span);
  void push_span(std::string_view opener, std::string closer);

  std::string text_;
  std::vector<Ink> ink_;
  std::vector<Span> spans_;
  size_t written_spans_ = 0;
  size_t code_depth_ = 0;
  size_t code_start_ = std::string::npos;
  int wanted_line_breaks_ = 0;
  bool wants_space_ = false;
  bool in_link_ = false;
  // The last closer written, and where it ends, so that `**a**` and `**b**` can join.
  std::string_view last_closer_;
  size_t last_closer_end_ = 0;
};

}  // namespace skiff::observe
