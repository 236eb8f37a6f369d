#include "engine/web/input/commands.h"

#include "base/strings.h"
#include "engine/web/css/style/style_engine.h"
#include "engine/web/dom/document_fragment.h"
#include "engine/web/dom/element_factory.h"
#include "engine/web/html/elements/html_element_api.h"
#include "engine/web/html/parser/markup.h"
#include "engine/web/html/user_activation.h"
#include "engine/web/input/caret.h"
#include "engine/web/input/clipboard.h"
#include "engine/web/input/editing.h"
#include "engine/web/input/rich_text/formatting.h"
#include "engine/web/input/rich_text/typing.h"

namespace skiff::web {
namespace {

using namespace rich_text;

// Scripts in it do not run, as with innerHTML.
bool insert_html(Element& host, std::string_view markup) {
  Element& holder = *create_html_element(host.document(), "div"_atom);
  if (!set_inner_html(holder, std::string(markup))) return false;
  auto& fragment = *js::make<DocumentFragment>(host.document());
  while (holder.first_child()) fragment.insert_node(*holder.first_child());
  return insert_node(host, fragment);
}

bool insert_image(Element& host, std::string_view url) {
  Element& image = *create_html_element(host.document(), "img"_atom);
  image.set_attribute("src"_atom, std::string(url));
  return insert_node(host, image);
}

bool format_block(Element& host, std::string_view tag) {
  return set_block_tag(host, to_ascii_lower(replace_all(replace_all(tag, "<", ""), ">", "")));
}

struct Command {
  std::string_view name;
  std::string_view input_type;
  // For rich text alone. Null for an edit of plain text, which its input type describes.
  bool (*change)(Element& host, std::string_view argument) = nullptr;
  // It stands in for the caller's value.
  std::string_view argument;
};

constexpr auto commands = std::to_array<Command>({
    {"inserttext", "insertText"},
    {"insertparagraph", "insertParagraph"},
    {"insertlinebreak", "insertLineBreak"},
    {"delete", "deleteContentBackward"},
    {"forwarddelete", "deleteContentForward"},
    {"inserthtml", "", insert_html},
    {"insertimage", "", insert_image},
    {"inserthorizontalrule", "insertHorizontalRule", insert_html, "<hr>"},
    {"bold", "formatBold", toggle_format, "b"},
    {"italic", "formatItalic", toggle_format, "i"},
    {"underline", "formatUnderline", toggle_format, "u"},
    {"strikethrough", "formatStrikeThrough", toggle_format, "strike"},
    {"subscript", "formatSubscript", toggle_format, "sub"},
    {"superscript", "formatSuperscript", toggle_format, "sup"},
    {"removeformat", "formatRemove", [](Element& host, std::string_view) { return remove_formats(host); }},
    {"createlink", "insertLink", create_link},
    {"unlink", "", [](Element& host, std::string_view) { return remove_links(host); }},
    {"formatblock", "", format_block},
    {"insertunorderedlist", "insertUnorderedList", toggle_list, "ul"},
    {"insertorderedlist", "insertOrderedList", toggle_list, "ol"},
    {"justifyleft", "formatJustifyLeft", align_blocks, "left"},
    {"justifycenter", "formatJustifyCenter", align_blocks, "center"},
    {"justifyright", "formatJustifyRight", align_blocks, "right"},
    {"justifyfull", "formatJustifyFull", align_blocks, "justify"},
});

const Command* find_command(std::string_view name) {
  const auto* found = std::ranges::find(commands, to_ascii_lower(name), &Command::name);
  return found == commands.end() ? nullptr : found;
}

// These need nothing editable.
bool is_general(std::string_view name) {
  return has_token("selectall copy cut defaultparagraphseparator", to_ascii_lower(name));
}

// The focused field, or else the editable element that has the selection or the focus.
Element* target_in(Document& document) {
  Element* focused = document.focused_element;
  if (focused && as_text_field(*focused)) return focused;
  const Selection* selection = get_selection(document);
  if (focused && is_editable(*focused)) return host_of(*focused);
  return selection && selection->anchor_node() ? host_of(*selection->anchor_node()) : nullptr;
}

Element* target_of(Document& document, const Command* command) {
  Element* target = command ? target_in(document) : nullptr;
  if (!target || !is_editable(*target)) return nullptr;
  const bool is_plain = as_text_field(*target) || content_editable(*target) == "plaintext-only";
  return command->change && is_plain ? nullptr : target;
}

Element* selected_block(Element& host) {
  const Range* range = selected_range(host);
  Element* block = range ? &block_of(range->start_container(), host) : nullptr;
  return block == &host ? nullptr : block;
}

bool run_general(Document& document, std::string_view name, std::string_view value) {
  if (name == "defaultparagraphseparator") {
    const std::string tag = to_ascii_lower(value);
    if (tag == "p" || tag == "div") document.supplement<ParagraphTag>().name = Atom(tag);
    return true;
  }
  Element* target = target_in(document) ? target_in(document) : document.body();
  if (!target || (name != "selectall" && !has_user_activation())) return false;
  if (name == "selectall")
    select_all(*target);
  else
    name == "copy" ? copy_selection(*target) : cut_selection(*target, /*is_by_script=*/true);
  return true;
}

bool run(Document& document, std::string_view name, std::string_view value, bool is_by_script) {
  // A listener of the last command's `input` may not start another.
  static bool is_running = false;
  const Command* command = find_command(name);
  Element* target = target_of(document, command);
  if (!target || std::exchange(is_running, true)) return false;
  const Edit edit{command->input_type, command->name == "inserttext" ? value : "", is_by_script};
  if (command->change)
    perform_edit(*target, edit, [&] {
      return command->change(*target, command->argument.empty() ? value : command->argument);
    });
  else
    perform_edit(*target, edit);
  is_running = false;
  return true;
}

}  // namespace

bool exec_command(Document& document, std::string_view name, bool, std::string_view value) {
  return is_general(name) ? run_general(document, to_ascii_lower(name), value)
                          : run(document, name, value, true);
}

bool run_user_command(Document& document, std::string_view name) {
  return is_general(name) ? run_general(document, to_ascii_lower(name), "") : run(document, name, "", false);
}

bool query_command_supported(Document&, std::string_view name) {
  return is_general(name) || find_command(name);
}

bool query_command_enabled(Document& document, std::string_view name) {
  return is_general(name) || target_of(document, find_command(name));
}

bool query_command_state(Document& document, std::string_view name) {
  const Command* command = find_command(name);
  Element* host = target_of(document, command);
  if (!host || !command->change) return false;
  if (command->change == toggle_format) return has_format(*host, command->argument);
  Element* block = selected_block(*host);
  if (command->change == toggle_list) return block && block->parent_node()->is_html(Atom(command->argument));
  const css::StylePtr style =
      command->change == align_blocks ? css::computed_style_of(block ? *block : *host) : nullptr;
  return style &&
         replace_all(style->keyword(css::Property::text_align), "start", "left") == command->argument;
}

std::string query_command_value(Document& document, std::string_view name) {
  if (equals_ignoring_case(name, "defaultparagraphseparator"))
    return document.supplement<ParagraphTag>().name.string();
  const Command* command = find_command(name);
  if (command && command->change == format_block) {
    Element* host = target_of(document, command);
    const Element* block = host ? selected_block(*host) : nullptr;
    return block ? block->local_name().string() : "";
  }
  if (!command || command->argument.empty()) return "";
  return query_command_state(document, name) ? "true" : "false";
}

}  // namespace skiff::web
