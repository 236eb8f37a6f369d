#include "base/strings.h"
#include "host/driver/capture.h"
#include "host/io/files.h"
#include "host/tools/arguments.h"
#include "host/tools/default/default_tools.h"
#include "host/tools/default/page_text.h"

namespace skiff::tools {
namespace {

constexpr std::string_view strip_help =
    "What to leave out: js, css, ui (media), invisible, shell (navigation, header, footer), clutter (all but "
    "the "
    "main content).";

struct Dump {
  driver::Target target;
  int64_t max_bytes = 60000;
  std::optional<int64_t> offset;
  Strip strip;

  Task<Result<Reply>> read(Session& session, std::string_view format) const {
    driver::Tab* tab = CO_UNWRAP(session.page());
    Json params{
        {"format", format}, {"maxBytes", max_bytes}, {"offset", offset.value_or(0)}, {"strip", strip.modes}};
    if (target.selector) {
      const driver::Element element = CO_TRY(driver::Element::find(*tab, target));
      params.set("backendNodeId", CO_TRY(element.backend_id()));
    } else if (target.backend_node_id) {
      params.set("backendNodeId", *target.backend_node_id);
    }
    co_return CO_TRY(read_excerpt(session, "LP.dump", "content", std::move(params)));
  }

  template <class Format>
  static std::vector<Parameter> parameters() {
    return with_target<Format>(
        &Dump::target,
        {param<Format, int64_t>("maxBytes", &Dump::max_bytes, "Cut the output here; 0 is no cap."),
         param<Format, std::optional<int64_t>>("offset", &Dump::offset, "Read on from a cut."),
         param<Format, Strip>("strip", &Dump::strip, strip_help)});
  }
};

struct Markdown : Dump {
  static Tool declare() {
    return tool<Markdown>(
        {"markdown", "Read as Markdown",
         "The visible content of the page, or of one element, as Markdown. For an article, strip "
         "clutter.",
         NavigatesFirst},
        parameters<Markdown>());
  }

  Task<Result<Reply>> run(Session& session) const { return read(session, "markdown"); }
};

struct Html : Dump {
  static Tool declare() {
    return tool<Html>(
        {"html", "Read the HTML",
         "The current HTML of the page or of one element. It is long: use it on one element, to choose "
         "selectors for extract.",
         NavigatesFirst},
        parameters<Html>());
  }

  Task<Result<Reply>> run(Session& session) const { return read(session, "html"); }
};

struct Tree {
  std::optional<int64_t> backend_node_id;
  std::optional<int64_t> max_depth;
  int64_t max_bytes = 24000;
  std::optional<int64_t> offset;
  bool diff = false;

  static Tool declare() {
    return tool<Tree>(
        {"tree", "Read the page's outline",
         "The page's text and controls, a line per node: id, [i] if interactive, role, name, value, state. "
         "Read it "
         "first, and after big changes. Its ids work as backendNodeId until the page is replaced.",
         NavigatesFirst},
        {param("backendNodeId", &Tree::backend_node_id,
               "Only this node's subtree, such as the id in [+N more @id]."),
         param("maxDepth", &Tree::max_depth, "Levels of the DOM to descend."),
         param("maxBytes", &Tree::max_bytes, "Keep the most useful lines that fit; 0 is no cap."),
         param("offset", &Tree::offset, "Read on from a cut, as its last line says."),
         param("diff", &Tree::diff, "Only what changed since the last tree.")});
  }

  Task<Result<Reply>> run(Session& session) const {
    driver::Tab* tab = CO_UNWRAP(session.page());
    const std::string whole = CO_TRY(read_whole_tree(session, *tab));
    const std::string document = concat(tab->target(), "/", tab->documents());
    const auto last = std::exchange(session.last_tree, {whole, document});
    if (diff && last.document == document) co_return describe_changes(last.text, whole, max_bytes);
    if (!backend_node_id && !max_depth && !offset && (max_bytes == 0 || std::ssize(whole) <= max_bytes))
      co_return whole;

    Json params{{"format", "text"}, {"maxBytes", max_bytes}};
    if (backend_node_id) params.set("backendNodeId", *backend_node_id);
    if (max_depth) params.set("maxDepth", *max_depth);
    if (offset) params.set("offset", *offset);
    co_return CO_TRY(tab->call("LP.getSemanticTree", params))["semanticTree"].string();
  }
};

struct Screenshot {
  driver::Target target;
  std::optional<std::string> path;
  bool full_page = false;
  Strip strip;

  static Tool declare() {
    return tool<Screenshot>(
        {"screenshot", "Take a screenshot",
         "A PNG of the viewport, the full page or one element. Use it when looks matter; tree costs less.",
         Recorded | NavigatesFirst | Destructive},
        with_target(&Screenshot::target,
                    {param("path", &Screenshot::path,
                           "Save at full size to this relative path, instead of showing it."),
                     param("fullPage", &Screenshot::full_page, "The whole height of the page."),
                     param("strip", &Screenshot::strip, "What to hide, as for markdown.")}));
  }

  Task<Result<Reply>> run(Session& session) const {
    const std::string file = path ? CO_UNWRAP(resolve_path(*path)) : "";
    driver::Tab* tab = CO_UNWRAP(session.page());
    driver::CaptureOptions options{.full_page = full_page,
                                   .strip = strip.modes,
                                   .max_width = path ? 0 : 1280,
                                   .max_height = path ? 0 : 4096};
    if (target.is_given()) options.element = CO_TRY(driver::Element::find(*tab, target));
    driver::Picture picture = CO_TRY(driver::capture_png(*tab, options));
    const std::string size = concat(picture.width, "x", picture.height);
    if (path) {
      CO_UNWRAP(io::write_file(file, picture.png, io::FileAccess::Shared));
      co_return concat("Saved ", size, " PNG to ", file);
    }
    Reply reply("PNG, " + size);
    reply.png = std::move(picture.png);
    co_return reply;
  }
};

}  // namespace

std::vector<Tool> reading_tools() {
  return {Tree::declare(), Markdown::declare(), Html::declare(), Screenshot::declare()};
}

}  // namespace skiff::tools
