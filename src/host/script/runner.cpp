#include "host/script/runner.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/strings.h"
#include "base/text_file.h"
#include "base/unicode.h"
#include "host/browser/light/zygote.h"
#include "host/io/terminal.h"
#include "host/io/timezone.h"
#include "host/script/methods.h"
#include "host/script/pages.h"
#include "host/scripts.h"

namespace skiff::script {
namespace {

using channel::Type;

// How long an interrupted script has to hear of it and clean up.
constexpr io::Milliseconds interrupt_grace = 500;
// The handles that a script makes count from 1.
constexpr Pages::Handle given_page = -1;
constexpr size_t max_quoted_bytes = 300;

std::string shortened(std::string_view text) {
  return concat(truncate_utf8(text, max_quoted_bytes), text.size() > max_quoted_bytes ? "…" : "");
}

// `failure` is {error, line?, step?, cause?}.
std::string report(std::string_view heading, const Json& failure, const Source& source) {
  std::string text = concat(heading, ": ", failure["error"].string(), "\n  at ", source.file);
  std::vector<std::string_view> lines = split(source.text, '\n');
  while (!lines.empty() && trim(lines.back()).empty()) lines.pop_back();
  // Text that ends too soon is noticed after its last line.
  if (const int64_t line = std::min<int64_t>(failure["line"].integer(), std::ssize(lines)); line > 0)
    text += concat(":", line, "\n    ", shortened(trim(lines[line - 1])));
  if (failure.contains("step")) text += "\n  " + shortened(failure["step"].string());
  if (failure.contains("cause")) text += "\n  cause: " + failure["cause"].string();
  return text;
}

Json describe_methods() {
  Json described = Json::array();
  for (const Method& method : methods()) {
    Json names = Json::array();
    for (const tools::Parameter* parameter : method.positionals) names.push(parameter->name);
    described.push({{"name", method.tool->name}, {"positionals", names}, {"needsPage", method.needs_page}});
  }
  return described;
}

Json cancellation(std::string_view method) {
  return {{"error", method == "goto" ? "navigation cancelled" : concat(method, " failed: Cancelled")},
          {"cause", "interrupted"}};
}

// The host's side of a script's process. Whatever that sends is untrusted.
class ScriptProcess {
 public:
  ScriptProcess(tools::Session& session, Source source, const PageRun* page_run = nullptr)
      : session_(session),
        source_(std::move(source)),
        page_run_(page_run),
        // Its own zygote, since the browser may be Chromium.
        own_zygote_(session.environment().launcher.options()),
        zygote_(page_run ? page_run->zygote : own_zygote_),
        pages_(session) {
    // A value that is cut short in a report could no longer be recognised.
    shown_ = {source_.file, session.secrets().scrub(source_.text)};
    if (const driver::Tab* tab = session.current_tab(); tab && page_run) pages_.adopt(given_page, *tab);
  }
  ScriptProcess(const ScriptProcess&) = delete;
  ScriptProcess& operator=(const ScriptProcess&) = delete;
  ~ScriptProcess() { zygote_.kill(child_); }

  // For a PageRun.
  const Json& result() const { return result_; }

  Task<Result<void>> run(bool only_compiles, io::Promise<> interrupt) {
    CO_UNWRAP(start(only_compiles).transform_error([](const Error& error) {
      return Error{{}, "Error: " + error.message};
    }));
    jobs_.start(await_interrupt(std::move(interrupt)));
    Json outcome = co_await ended_;
    if (is_interrupted_ && !outcome.contains("error")) outcome = {{"error", "interrupted"}};
    for (const char* key : {"error", "step", "cause"})
      if (Json* text = outcome.find(key)) *text = session_.secrets().scrub(text->string());
    if (outcome.contains("error")) co_return fail(report("Error", outcome, shown_));
    for (const Json& warning : outcome["warnings"].items())
      std::ignore = print(STDERR_FILENO, session_.secrets().scrub(report("Warning", warning, shown_)) + '\n');
    co_return {};
  }

 private:
  struct OpenCall {
    Pages::Handle page;
    std::string_view method;
    io::Jobs::Id job = 0;
  };

  Result<void> start(bool only_compiles) {
    browser::Zygote::Child child = TRY(zygote_.fork(
        [this](const std::string& reason) { end(replace_all(reason, "the page", "the script")); }));
    child_ = child.id;
    stream_ =
        std::make_unique<io::Stream>(std::move(child.socket), std::bind_front(&ScriptProcess::receive, this));
    driver::Launcher& launcher = session_.environment().launcher;
    const std::string& zone = launcher.options().timezone;
    send(Type::Start, 0,
         {{"locale", launcher.network().options().locale},
          {"timezone", zone.empty() ? io::machine_timezone() : zone},
          {"watchdogMs", 0}});
    Json settings{{"file", source_.file}, {"methods", describe_methods()}, {"onlyCompiles", only_compiles}};
    if (page_run_)
      settings.set("given", {{"page", given_page}, {"url", page_run_->url}, {"input", page_run_->input}});
    send(Type::Notice, 0,
         {{"method", "script.run"}, {"params", {{"api", scripts::script_api}, {"settings", settings}}}},
         source_.text);
    return {};
  }

  void send(Type type, uint32_t id, const Json& json, std::string_view bytes = {}) {
    std::string frame;
    channel::encode(frame, type, id, json.dump(), bytes);
    stream_->write(frame);
  }
  void reply(uint32_t id, Json result) { send(Type::Reply, id, {{"result", std::move(result)}}); }
  void end(std::string error) { ended_.resolve({{"error", std::move(error)}}); }

  // When the socket closes, the zygote says why.
  void receive(std::string_view bytes) {
    decoder_.feed(bytes);
    for (;;) {
      const auto message = decoder_.next();
      if (!message) {
        stream_->set_reading(false);
        return end("the script's process broke the protocol");
      }
      if (!*message) return;
      if ((*message)->type == Type::Call) handle_call((*message)->id, Json::parse((*message)->bytes));
      if ((*message)->type == Type::Notice)
        handle_notice(Json::parse((*message)->json).value_or(Json()), (*message)->bytes);
    }
  }

  Result<void> print(int fd, std::string_view text) const {
    if (!page_run_) return io::print(fd, text);
    page_run_->on_print(text);
    return {};
  }

  void handle_notice(const Json& notice, std::string_view bytes) {
    if (notice["method"].string() == "script.end") ended_.resolve(notice["params"]);
    if (notice["method"].string() == "script.result") {
      Result<Json> value = Json::parse(bytes);
      if (!value) return end("the script's result cannot be read: " + value.error().message);
      result_ = std::move(*value);
    }
    if (notice["method"].string() != "script.print") return;
    const Result<void> printed = print(notice["params"]["isError"].boolean() ? STDERR_FILENO : STDOUT_FILENO,
                                       to_scalar_values(std::string(bytes)));
    if (!printed) end("the script's output was lost: " + printed.error().message);
  }

  void handle_call(uint32_t id, Result<Json> request) {
    if (!request) return reply(id, {{"error", "invalid arguments"}, {"cause", request.error().message}});
    const Pages::Handle page = (*request)["page"].integer();
    const std::string& name = (*request)["method"].string();
    if (name == "goto" || name == "close") cancel_calls(page);
    if (name == "close") {
      pages_.close(page);
      return reply(id, Json::object());
    }
    const Method* method = find_method(name);
    if (!method || calls_.contains(id)) return end("the script's process broke the protocol");
    if (is_interrupted_) return reply(id, cancellation(name));
    calls_[id] = {page, method->tool->name};
    const io::Jobs::Id job = jobs_.start(serve(id, page, *method->tool, request->take("arguments")));
    if (const auto open = calls_.find(id); open != calls_.end()) open->second.job = job;
  }

  Task<> serve(uint32_t id, Pages::Handle page, const tools::Tool& tool, Json arguments) {
    Task<Json> work = tool.name == "goto" ? pages_.navigate(page, tool, std::move(arguments))
                                          : pages_.call(page, tool, std::move(arguments));
    Json result = co_await work;
    calls_.erase(id);
    reply(id, std::move(result));
  }

  // Those of one page, or all.
  void cancel_calls(std::optional<Pages::Handle> page) {
    for (const auto& [id, call] : std::map(calls_)) {
      if (page && call.page != *page) continue;
      calls_.erase(id);
      jobs_.cancel(call.job);
      reply(id, cancellation(call.method));
    }
  }

  Task<> await_interrupt(io::Promise<> interrupt) {
    co_await interrupt;
    is_interrupted_ = true;
    cancel_calls(std::nullopt);
    co_await io::sleep(interrupt_grace);
    end("interrupted");
  }

  tools::Session& session_;
  Source source_;
  Source shown_;
  const PageRun* page_run_;
  Json result_;
  io::Promise<Json> ended_;
  browser::Zygote own_zygote_;
  browser::Zygote& zygote_;
  browser::Zygote::ChildId child_ = 0;
  std::unique_ptr<io::Stream> stream_;
  channel::Decoder decoder_;
  Pages pages_;
  std::map<uint32_t, OpenCall> calls_;
  bool is_interrupted_ = false;
  io::Jobs jobs_;
};

}  // namespace

Result<Source> Source::read(const std::string& path) {
  const io::Fd file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  Source source{.file = path == "-" ? "<stdin>" : path};
  if (!file) return io::system_failure("cannot read " + source.file);
  for (std::vector<char> buffer(64U << 10U); source.text.size() <= max_source_bytes;) {
    const ssize_t size = ::read(file.get(), buffer.data(), buffer.size());
    if (size < 0 && errno != EINTR) return io::system_failure("cannot read " + source.file);
    if (size == 0) return Source{source.file, decode_text_file(source.text)};
    if (size > 0) source.text.append(buffer.data(), size);
  }
  return fail(concat(source.file, " is over 10 MiB"));
}

Task<Result<void>> run_script(tools::Session& session, Source source, io::Promise<> interrupt) {
  ScriptProcess process(session, std::move(source));
  co_return co_await process.run(false, std::move(interrupt));
}

Task<Result<std::string>> run_on_page(tools::Session& session, Source source, PageRun run) {
  ScriptProcess process(session, std::move(source), &run);
  CO_TRY(process.run(false, {}));
  co_return process.result().dump();
}

Task<Result<void>> check_syntax(tools::Session& session, Source source) {
  ScriptProcess process(session, std::move(source));
  co_return co_await process.run(true, {});
}

}  // namespace skiff::script
