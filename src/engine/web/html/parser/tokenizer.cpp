#include "engine/web/html/parser/tokenizer.h"

#include "base/strings.h"
#include "engine/web/html/parser/character_references.h"
#include "engine/web/html/parser/doctype.h"

namespace skiff::web::parsing {
namespace {

constexpr size_t npos = std::string_view::npos;

constexpr bool ends_tag_name(char c) { return is_ascii_whitespace(c) || c == '/' || c == '>'; }

void skip_whitespace(std::string_view& text) {
  while (!text.empty() && is_ascii_whitespace(text.front())) text.remove_prefix(1);
}

// Nothing if the input ends first.
std::optional<std::string_view> take_attribute_value(std::string_view& rest) {
  skip_whitespace(rest);
  const bool is_quoted = rest.starts_with('"') || rest.starts_with('\'');
  const size_t end = is_quoted ? rest.find(rest.front(), 1) : rest.find_first_of(" >\n\t\f");
  if (end == npos) return std::nullopt;
  const std::string_view value = is_quoted ? rest.substr(1, end - 1) : rest.substr(0, end);
  rest.remove_prefix(is_quoted ? end + 1 : end);
  return value;
}

}  // namespace

bool Tokenizer::next(std::string_view& input, bool is_final, Token& token) {
  if (unfinished_length_ > 0 && !is_final && input.find('>', unfinished_length_) == npos) {
    unfinished_length_ = input.size();
    return false;
  }
  unfinished_length_ = 0;
  input_ = input;
  is_final_ = is_final;
  Outcome outcome = Outcome::Nothing;
  while (outcome == Outcome::Nothing && !input_.empty()) outcome = read(token);
  input = input_;
  if (outcome != Outcome::Token) token.kind = Token::Kind::End;
  return outcome == Outcome::Token || is_final;
}

void Tokenizer::set_state_for(Tag start_tag, bool scripting) {
  using enum Tag;
  if (TagSet{Title, Textarea}.contains(start_tag)) state_ = State::Rcdata;
  if (TagSet{Style, Xmp, Iframe, Noembed, Noframes}.contains(start_tag) ||
      (start_tag == Noscript && scripting))
    state_ = State::Rawtext;
  if (start_tag == Script) state_ = State::Script;
  if (start_tag == Plaintext) state_ = State::Plaintext;
}

Tokenizer::Outcome Tokenizer::read(Token& token) {
  switch (state_) {
    case State::Data: return input_.front() == '<' ? read_markup(token) : read_data(token);
    case State::Cdata: return read_cdata(token);
    case State::Plaintext: return emit_text(token, input_, false);
    default: return read_raw_text(token);
  }
}

Tokenizer::Outcome Tokenizer::read_data(Token& token) {
  return emit_text(token, input_.substr(0, input_.find('<', 1)), true);
}

// https://html.spec.whatwg.org/#tag-open-state
Tokenizer::Outcome Tokenizer::read_markup(Token& token) {
  if (input_ == "<" || input_ == "</") return is_final_ ? read_data(token) : Outcome::Starved;
  if (is_ascii_alpha(input_[1])) return read_tag(token, Token::Kind::StartTag);
  if (input_[1] == '!') return read_declaration(token);
  if (input_[1] == '?') return read_bogus_comment(token, 1);
  if (input_[1] != '/') return read_data(token);
  if (is_ascii_alpha(input_[2])) return read_tag(token, Token::Kind::EndTag);
  if (input_[2] != '>') return read_bogus_comment(token, 2);
  input_.remove_prefix(3);
  return Outcome::Nothing;
}

Tokenizer::Outcome Tokenizer::read_tag(Token& token, Token::Kind kind) {
  std::string_view rest = input_.substr(kind == Token::Kind::EndTag ? 2 : 1);
  token.name = take_name(rest, false);
  token.attributes.clear();
  token.self_closing = false;
  while (!rest.starts_with('>')) {
    if (rest.empty()) return await_closing_bracket();
    if (ends_tag_name(rest.front())) {
      token.self_closing = rest.starts_with("/>");
      rest.remove_prefix(1);
    } else if (!read_attribute(rest, token)) {
      return await_closing_bracket();
    }
  }
  input_ = rest.substr(1);
  token.kind = kind;
  token.tag = tag_named(token.name);
  if (kind == Token::Kind::StartTag) last_start_tag_ = token.name;
  state_ = State::Data;
  return Outcome::Token;
}

bool Tokenizer::read_attribute(std::string_view& rest, Token& token) {
  const Atom name = take_name(rest, true);
  std::optional<std::string_view> value = "";
  skip_whitespace(rest);
  if (rest.starts_with('=')) {
    rest.remove_prefix(1);
    value = take_attribute_value(rest);
  }
  if (!value) return false;
  if (!token.attribute(name))
    append_unescaped(token.attributes.emplace_back(QualifiedName{name}).value, without_nulls(*value), true);
  return true;
}

// The first character is always part of the name, even "=".
Atom Tokenizer::take_name(std::string_view& rest, bool is_attribute) {
  size_t length = 0;
  bool needs_cleaning = false;
  do {
    needs_cleaning |= is_ascii_upper(rest[length]) || rest[length] == '\0';
    ++length;
  } while (length < rest.size() && !ends_tag_name(rest[length]) && (!is_attribute || rest[length] != '='));
  const std::string_view name = rest.substr(0, length);
  rest.remove_prefix(length);
  // Atoms live for ever, so a name that may be cut short does not become one.
  if (rest.empty()) return {};
  return needs_cleaning ? Atom(to_ascii_lower(without_nulls(name))) : Atom(name);
}

// https://html.spec.whatwg.org/#markup-declaration-open-state
Tokenizer::Outcome Tokenizer::read_declaration(Token& token) {
  constexpr std::string_view cdata_start = "<![CDATA[";
  if (input_.starts_with("<!--")) return read_comment(token);
  if (match(input_, "<!doctype") == Match::Yes) return read_doctype(token);
  if (!is_final_ && input_.size() < cdata_start.size() && cdata_start.starts_with(input_))
    return Outcome::Starved;
  if (!allows_cdata_ || !input_.starts_with(cdata_start)) return read_bogus_comment(token, 2);
  input_.remove_prefix(cdata_start.size());
  state_ = State::Cdata;
  return Outcome::Nothing;
}

Tokenizer::Outcome Tokenizer::read_comment(Token& token) {
  constexpr size_t start = 4;
  for (size_t bracket = input_.find('>'); bracket != npos; bracket = input_.find('>', bracket + 1)) {
    const std::string_view text = input_.substr(start, bracket - start);
    if (text.empty() || text == "-") return emit_comment(token, "", bracket + 1);
    for (const std::string_view closer : {"--", "--!"})
      if (text.ends_with(closer))
        return emit_comment(token, text.substr(0, text.size() - closer.size()), bracket + 1);
  }
  if (!is_final_) return await_closing_bracket();
  const std::string_view text = input_.substr(start);
  for (const std::string_view closer : {"--!", "--", "-"})
    if (text.ends_with(closer))
      return emit_comment(token, text.substr(0, text.size() - closer.size()), input_.size());
  return emit_comment(token, text, input_.size());
}

Tokenizer::Outcome Tokenizer::read_bogus_comment(Token& token, size_t start) {
  const size_t bracket = input_.find('>');
  if (bracket != npos) return emit_comment(token, input_.substr(start, bracket - start), bracket + 1);
  return is_final_ ? emit_comment(token, input_.substr(start), input_.size()) : await_closing_bracket();
}

Tokenizer::Outcome Tokenizer::read_doctype(Token& token) {
  const size_t bracket = input_.find('>');
  const bool is_closed = bracket != npos;
  if (!is_closed && !is_final_) return await_closing_bracket();
  token.kind = Token::Kind::Doctype;
  token.doctype =
      parse_doctype(without_nulls(input_.substr(0, bracket).substr(std::strlen("<!doctype"))), is_closed);
  input_.remove_prefix(is_closed ? bracket + 1 : input_.size());
  return Outcome::Token;
}

Tokenizer::Outcome Tokenizer::read_cdata(Token& token) {
  constexpr std::string_view closer = "]]>";
  if (input_.starts_with(closer)) {
    input_.remove_prefix(closer.size());
    state_ = State::Data;
    return Outcome::Nothing;
  }
  size_t end = input_.find(']');
  while (end != npos && match(input_.substr(end), closer) == Match::No) end = input_.find(']', end + 1);
  return emit_text(token, input_.substr(0, end), false);
}

Tokenizer::Outcome Tokenizer::read_raw_text(Token& token) {
  const size_t end = find_raw_text_end();
  if (end == 0 && state_ != State::ScriptDoubleEscaped &&
      match_tag(input_, "</", last_start_tag_) == Match::Yes)
    return read_tag(token, Token::Kind::EndTag);
  return emit_text(token, input_.substr(0, end), state_ == State::Rcdata);
}

// The first place that is the element's end tag, or cannot be judged without more input.
size_t Tokenizer::find_raw_text_end() {
  for (size_t position = 0;; ++position) {
    const bool is_escaped = state_ == State::ScriptEscaped || state_ == State::ScriptDoubleEscaped;
    position = is_escaped ? input_.find_first_of("<-", position) : input_.find('<', position);
    if (position == npos) return npos;
    const std::string_view at = input_.substr(position);
    if (state_ != State::ScriptDoubleEscaped && !last_start_tag_.empty() &&
        match_tag(at, "</", last_start_tag_) != Match::No)
      return position;
    if ((is_escaped || state_ == State::Script) && !follow_script_escapes(at)) return position;
  }
}

// False if more input is needed. https://html.spec.whatwg.org/#script-data-escape-start-state
bool Tokenizer::follow_script_escapes(std::string_view at) {
  Match found = Match::No;
  State next_state = State::ScriptEscaped;
  if (state_ == State::Script) {
    found = match(at, "<!--");
  } else if (at.front() == '-') {
    found = match(at, "-->");
    next_state = State::Script;
  } else if (state_ == State::ScriptEscaped) {
    found = match_tag(at, "<", "script");
    next_state = State::ScriptDoubleEscaped;
  } else {
    found = match_tag(at, "</", "script");
  }
  if (found == Match::Yes) state_ = next_state;
  return found != Match::Maybe;
}

Tokenizer::Match Tokenizer::match(std::string_view at, std::string_view lower_case) const {
  if (at.size() >= lower_case.size())
    return starts_with_ignoring_case(at, lower_case) ? Match::Yes : Match::No;
  return !is_final_ && starts_with_ignoring_case(lower_case, at) ? Match::Maybe : Match::No;
}

Tokenizer::Match Tokenizer::match_tag(std::string_view at, std::string_view opener,
                                      std::string_view name) const {
  for (const std::string_view part : {opener, name}) {
    if (const Match found = match(at, part); found != Match::Yes) return found;
    at.remove_prefix(part.size());
  }
  if (at.empty()) return is_final_ ? Match::No : Match::Maybe;
  return ends_tag_name(at.front()) ? Match::Yes : Match::No;
}

// `text` begins the input.
Tokenizer::Outcome Tokenizer::emit_text(Token& token, std::string_view text, bool has_references) {
  has_references = has_references && text.contains('&');
  if (has_references && !is_final_ && text.size() == input_.size()) text = without_unfinished_reference(text);
  if (text.empty()) return Outcome::Starved;
  input_.remove_prefix(text.size());
  // In these two states, the tree builder decides what a null becomes.
  if (state_ != State::Data && state_ != State::Cdata) text = without_nulls(text);
  if (has_references) {
    unescaped_.clear();
    append_unescaped(unescaped_, text, false);
    text = unescaped_;
  }
  token.kind = Token::Kind::Text;
  token.text = text;
  return Outcome::Token;
}

Tokenizer::Outcome Tokenizer::emit_comment(Token& token, std::string_view text, size_t length) {
  token.kind = Token::Kind::Comment;
  token.text = without_nulls(text);
  input_.remove_prefix(length);
  return Outcome::Token;
}

Tokenizer::Outcome Tokenizer::await_closing_bracket() {
  if (is_final_) input_.remove_prefix(input_.size());
  unfinished_length_ = input_.size();
  return Outcome::Starved;
}

std::string_view Tokenizer::without_nulls(std::string_view text) {
  if (!text.contains('\0')) return text;
  cleaned_ = replace_all(text, {"\0", 1}, "\uFFFD");
  return cleaned_;
}

}  // namespace skiff::web::parsing
