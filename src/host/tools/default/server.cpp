#include "base/strings.h"
#include "host/io/files.h"
#include "host/tools/arguments.h"
#include "host/tools/default/default_tools.h"

// The tools that only MCP has.
namespace skiff::tools {
namespace {

Result<SessionDirectory*> directory_of(const Session& session) {
  if (!session.environment().directory)
    return fail("multiple sessions require the HTTP transport (start with --port)");
  return session.environment().directory;
}

struct Save {
  std::string path;
  Unexpanded script;

  static Tool declare() {
    return tool<Save>(
        {"save", "Save a script",
         "Write a PandaScript that repeats the task (see mcp://skill/pandascript). LP_* values in it "
         "become placeholders.",
         McpOnly | Destructive},
        {param("path", &Save::path, "The file, relative to the working folder."),
         param("script", &Save::script, "The JavaScript.")});
  }

  Task<Result<Reply>> run(Session& session) const {
    const std::string file = CO_UNWRAP(resolve_path(path));
    std::string text = session.secrets().scrub_script(script.text);
    if (!text.empty() && !text.ends_with('\n')) text += '\n';
    CO_UNWRAP(io::write_file(file, text, io::FileAccess::Shared));
    co_return concat("saved ", std::ranges::count(text, '\n'), " line(s) to ", file);
  }
};

struct SessionNew {
  std::optional<std::string> name;

  static Tool declare() {
    return tool<SessionNew>(
        {"session_new", "Start a session",
         "Start a session with its own tabs and cookies, used through the Mcp-Session-Id header.", McpOnly},
        {param("name", &SessionNew::name, "Its id; an existing one is reused.")});
  }

  Task<Result<Reply>> run(Session& session) const {
    SessionDirectory* directory = CO_UNWRAP(directory_of(session));
    co_return "session " + CO_UNWRAP(directory->create(name.value_or("")));
  }
};

struct SessionList {
  static Tool declare() {
    return tool<SessionList>(
        {"session_list", "List sessions", "The open sessions and their pages.", McpOnly | ReadOnly});
  }

  static Task<Result<Reply>> run(Session& session) {
    co_return CO_UNWRAP(directory_of(session))->list().dump();
  }
};

struct SessionClose {
  std::string id;

  static Tool declare() {
    return tool<SessionClose>(
        {"session_close", "Close a session", "Close another session, with its tabs and cookies.",
         McpOnly | Destructive | NotIdempotent},
        {param("id", &SessionClose::id, "From session_list.")});
  }

  Task<Result<Reply>> run(Session& session) const {
    SessionDirectory* directory = CO_UNWRAP(directory_of(session));
    if (id == session.id() && id != "default") co_return fail("cannot close the session you are attached to");
    CO_UNWRAP(directory->close(id));
    co_return "closed session " + id;
  }
};

}  // namespace

std::vector<Tool> server_tools() {
  return {Save::declare(), SessionNew::declare(), SessionList::declare(), SessionClose::declare()};
}

}  // namespace skiff::tools
