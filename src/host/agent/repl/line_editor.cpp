#include "host/agent/repl/line_editor.h"

#include <dlfcn.h>
#include <histedit.h>
#include <unistd.h>

#include <clocale>

#include "base/strings.h"
#include "base/unicode.h"
#include "host/io/files.h"
#include "host/io/process.h"

namespace skiff::agent {
namespace {

// Loaded on first use, so that other commands do not pay for it and its terminal library.
void* library() {
  static void* const handle = dlopen("libedit.so.0", RTLD_LAZY | RTLD_LOCAL);
  return handle;
}

#define LIBEDIT(name) reinterpret_cast<decltype(&::name)>(dlsym(library(), #name))

EditLine* open_line() {
  // The terminal library cannot read the layout of the system's descriptions, so a package brings some.
  if (const std::string own = io::executable_folder() + "/../terminfo"; io::exists(own))
    setenv("TERMINFO_DIRS", concat(own, ':', io::environment_variable("TERMINFO_DIRS").value_or("")).c_str(),
           1);
  return LIBEDIT(el_init)("skiff", stdin, stderr, stderr);
}

void draw(std::string_view text) { std::ignore = io::write_all(STDERR_FILENO, text); }

std::string common_start(const std::vector<std::string>& words) {
  std::string start = words.front();
  for (const std::string& word : words) start.erase(std::ranges::mismatch(start, word).in1, start.end());
  return std::string(truncate_utf8(words.front(), start.size()));
}

class Editor final : public LineEditor {
 public:
  Editor(Keyboard& keyboard, size_t max_history) : keyboard_(keyboard) {
    HistEvent event;
    LIBEDIT(history)(history_, &event, H_SETSIZE, static_cast<int>(max_history));
    LIBEDIT(history)(history_, &event, H_SETUNIQUE, 1);
    const auto set = LIBEDIT(el_set);
    set(line_, EL_CLIENTDATA, this);
    set(line_, EL_EDITOR, "emacs");
    set(line_, EL_HIST, LIBEDIT(history), history_);
    set(line_, EL_PROMPT, +[](EditLine* line) { return of(line).prompt_->text.c_str(); });
    set(line_, EL_GETCFN, +[](EditLine* line, wchar_t* key) { return of(line).next_key(*key); });
    set(
        line_, EL_ADDFN, "complete", "Complete a word",
        +[](EditLine* line, int) { return of(line).complete(); });
    set(line_, EL_BIND, "^I", "complete", nullptr);
    set(line_, EL_BIND, "^R", "em-inc-search-prev", nullptr);
    set(line_, EL_BIND, "^W", "ed-delete-prev-word", nullptr);
    set(line_, EL_BIND, "\\e[3~", "ed-delete-next-char", nullptr);
  }
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;
  ~Editor() override {
    LIBEDIT(el_end)(line_);
    LIBEDIT(history_end)(history_);
  }

  TypedLine read(const LinePrompt& prompt) override {
    prompt_ = &prompt;
    stop_.reset();
    LIBEDIT(el_resize)(line_);
    int length = 0;
    const char* text = LIBEDIT(el_gets)(line_, &length);
    if (text && !stop_)
      return {.text = std::string(text, std::strlen(text) - std::string_view(text).ends_with('\n'))};
    const TypedLine stop = stop_.value_or(TypedLine{TypedLine::Kind::End});
    draw(stop.kind == TypedLine::Kind::Text ? "\r\x1B[K" : "\n");
    return stop;
  }

  void remember(const std::string& entry) override {
    HistEvent event;
    LIBEDIT(history)(history_, &event, H_ENTER, entry.c_str());
  }

 private:
  static Editor& of(EditLine* line) {
    Editor* editor = nullptr;
    LIBEDIT(el_get)(line, EL_CLIENTDATA, &editor);
    return *editor;
  }

  // 1 with a key, or 0, which ends el_gets().
  int next_key(wchar_t& key) {
    const std::optional<char> first = stop_ ? std::nullopt : keyboard_.next_byte();
    if (!first && !stop_)
      stop_ = {keyboard_.has_ended() ? TypedLine::Kind::End : TypedLine::Kind::Interrupted};
    if (!first) return 0;
    const LineInfo* typed = LIBEDIT(el_line)(line_);
    // Esc is also how an arrow key begins.
    if (*first == prompt_->mode_key &&
        (*first == enter_js_key ? typed->lastchar == typed->buffer
                                : *first == leave_js_key && !keyboard_.has_more())) {
      stop_ = {.text = {*first}};
      return 0;
    }
    std::string bytes{*first};
    for (int left = std::countl_one(static_cast<uint8_t>(*first)) - 1; left > 0 && keyboard_.has_more();
         --left)
      bytes += keyboard_.next_byte().value_or(0);
    size_t position = 0;
    key = static_cast<wchar_t>(next_code_point(bytes, position));
    return 1;
  }

  unsigned char complete() {
    const LineInfo* typed = LIBEDIT(el_line)(line_);
    const auto [stem, words] =
        prompt_->complete ? prompt_->complete({typed->buffer, typed->cursor}) : Completions();
    if (words.empty()) return CC_REFRESH_BEEP;
    std::string start = common_start(words);
    if (words.size() > 1 && start.size() <= stem.size()) {
      draw(concat("\n", join(words, "  "), "\n"));
      return CC_REDISPLAY;
    }
    if (words.size() == 1 && !start.ends_with('=') && !start.ends_with('/') && !start.starts_with('$'))
      start += ' ';
    LIBEDIT(el_deletestr)(line_,
                          static_cast<int>(stem.size() - std::ranges::count_if(stem, is_continuation_byte)));
    LIBEDIT(el_insertstr)(line_, start.c_str());
    return CC_REFRESH;
  }

  Keyboard& keyboard_;
  EditLine* line_ = open_line();
  History* history_ = LIBEDIT(history_init)();
  const LinePrompt* prompt_ = nullptr;
  // Why the line ended, if not by Enter.
  std::optional<TypedLine> stop_;
};

}  // namespace

std::unique_ptr<LineEditor> LineEditor::open(Keyboard& keyboard, size_t max_history) {
  if (!library()) return nullptr;
  // libedit converts text by the locale, and all of Skiff's is UTF-8.
  std::ignore = std::setlocale(LC_CTYPE, "C.UTF-8");
  return std::make_unique<Editor>(keyboard, max_history);
}

}  // namespace skiff::agent
