#pragma once

#include "engine/web/html/parser/token.h"

namespace skiff::web::parsing {

// https://html.spec.whatwg.org/#tokenization, a whole token at a time instead of a character at a time. A
// token that the input cuts short is left unread, and read again when more has come.
class Tokenizer {
 public:
  enum class State : uint8_t {
    Data,
    Rcdata,
    Rawtext,
    Script,
    ScriptEscaped,
    ScriptDoubleEscaped,
    Plaintext,
    Cdata
  };

  // Takes the next token off `input`, whose newlines are normalised. False if that needs more input. What is
  // left must begin the next call's input.
  bool next(std::string_view& input, bool is_final, Token& token);

  void set_state(State state) { state_ = state; }
  // The state that the tree builder would choose, for those who read tokens without one.
  void set_state_for(Tag start_tag, bool scripting);
  void set_last_start_tag(Atom name) { last_start_tag_ = name; }
  void set_allows_cdata(bool allow) { allows_cdata_ = allow; }

 private:
  enum class Outcome : uint8_t { Token, Nothing, Starved };
  enum class Match : uint8_t { No, Yes, Maybe };

  Outcome read(Token& token);
  Outcome read_data(Token& token);
  Outcome read_markup(Token& token);
  Outcome read_tag(Token& token, Token::Kind kind);
  bool read_attribute(std::string_view& rest, Token& token);
  Outcome read_declaration(Token& token);
  Outcome read_comment(Token& token);
  Outcome read_bogus_comment(Token& token, size_t start);
  Outcome read_doctype(Token& token);
  Outcome read_cdata(Token& token);
  Outcome read_raw_text(Token& token);
  size_t find_raw_text_end();
  bool follow_script_escapes(std::string_view at);

  Match match(std::string_view at, std::string_view lower_case) const;
  Match match_tag(std::string_view at, std::string_view opener, std::string_view name) const;
  Outcome emit_text(Token& token, std::string_view text, bool has_references);
  Outcome emit_comment(Token& token, std::string_view text, size_t length);
  Outcome await_closing_bracket();
  std::string_view without_nulls(std::string_view text);
  Atom take_name(std::string_view& rest, bool is_attribute);

  std::string_view input_;
  bool is_final_ = false;
  State state_ = State::Data;
  bool allows_cdata_ = false;
  Atom last_start_tag_;
  // This much of the input is known not to finish its token, which spares a long one from being read again
  // and again.
  size_t unfinished_length_ = 0;
  std::string cleaned_;
  std::string unescaped_;
};

}  // namespace skiff::web::parsing
