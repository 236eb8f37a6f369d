#include "observe/markdown/inline_writer.h"

#include <algorithm>

#include "base/strings.h"

namespace skiff::observe {
namespace {

constexpr std::string_view link_opener = "[";
constexpr std::string_view no_break_space = "\u00A0";

size_t space_length(std::string_view text, size_t position) {
  if (is_ascii_whitespace(text[position])) return 1;
  return text[position] == no_break_space[0] && text.substr(position).starts_with(no_break_space) ? 2 : 0;
}

}  // namespace

void InlineWriter::add_text(std::string_view text) {
  for (size_t position = 0; position < text.size();) {
    if (const size_t length = space_length(text, position)) {
      wants_space_ = true;
      position += length;
      continue;
    }
    const size_t word = position;
    while (position < text.size() && !space_length(text, position)) ++position;
    begin_content();
    if (code_depth_ && code_start_ == std::string::npos) code_start_ = text_.size();
    const Ink plain = in_link_ ? Ink::LinkText : Ink::Text;
    append(text.substr(word, position - word), code_depth_ ? Ink::Markup : plain);
  }
}

void InlineWriter::add_markup(std::string_view markup) {
  end_code();
  begin_content();
  append(markup, Ink::Markup);
}

void InlineWriter::add_image(std::string_view alt, std::string_view url) {
  add_markup("![");
  append(strip_and_collapse_whitespace(alt), Ink::LinkText);
  append(concat("](", link_destination(url), ')'), Ink::Markup);
}

void InlineWriter::add_line_break() {
  end_code();
  ++wanted_line_breaks_;
}

void InlineWriter::open_emphasis(std::string_view marker) { push_span(marker, std::string(marker)); }

void InlineWriter::open_link(std::string_view url) {
  push_span(link_opener, concat("](", link_destination(url), ')'));
}

void InlineWriter::push_span(std::string_view opener, std::string closer) {
  end_code();
  spans_.push_back({opener, std::move(closer)});
}

void InlineWriter::close_span() {
  end_code();
  if (written_spans_ == spans_.size()) end_span(spans_[--written_spans_]);
  spans_.pop_back();
}

void InlineWriter::close_code() {
  if (--code_depth_ == 0) end_code();
}

std::string InlineWriter::take(InlineContext context) {
  end_code();
  while (written_spans_) end_span(spans_[--written_spans_]);
  std::string paragraph = escape_markdown(text_, ink_, context);
  text_.clear();
  ink_.clear();
  last_closer_ = {};
  return paragraph;
}

void InlineWriter::begin_content() {
  if (!text_.empty() && wanted_line_breaks_)
    append(wanted_line_breaks_ > 1 && !written_spans_ ? "\n\n" : "\n", Ink::Text);
  else if (!text_.empty() && wants_space_)
    append(" ", in_link_ ? Ink::LinkText : Ink::Text);
  wanted_line_breaks_ = 0;
  wants_space_ = false;
  for (; written_spans_ < spans_.size(); ++written_spans_) {
    Span& span = spans_[written_spans_];
    span.is_blank = false;
    if (span.opener == link_opener) in_link_ = true;
    if (span.opener == last_closer_ && last_closer_end_ == text_.size()) {
      text_.resize(text_.size() - span.opener.size());
      ink_.resize(text_.size());
      last_closer_ = {};
    } else {
      append(span.opener, Ink::Markup);
    }
  }
}

void InlineWriter::append(std::string_view text, Ink ink) {
  text_ += text;
  ink_.resize(text_.size(), ink);
}

void InlineWriter::end_code() {
  if (code_start_ == std::string::npos) return;
  const std::string code = text_.substr(code_start_);
  const std::string fence(longest_backtick_run(code) + 1, '`');
  const std::string_view padding = code.starts_with('`') || code.ends_with('`') ? " " : "";
  text_.resize(code_start_);
  ink_.resize(code_start_);
  // Two code spans that touch would read as one with backticks inside.
  if (text_.ends_with('`') && ink_.back() == Ink::Markup) append(" ", Ink::Markup);
  append(concat(fence, padding, code, padding, fence), Ink::Markup);
  code_start_ = std::string::npos;
}

void InlineWriter::end_span(Span& span) {
  append(span.closer, Ink::Markup);
  if (span.opener == link_opener) {
    in_link_ = false;
    span.opener = {};
    span.closer.clear();
    return;
  }
  last_closer_ = span.opener;
  last_closer_end_ = text_.size();
}

}  // namespace skiff::observe
