#include "host/tools/numbered/page_formats.h"

#include <span>

#include "base/strings.h"
#include "host/tools/numbered/toon.h"
#include "host/tools/text.h"

namespace skiff::tools::numbered {
namespace {

constexpr size_t max_block_characters = 80000;

using Blocks = std::span<const Json>;

struct Page {
  const Json& facts;
  Blocks all;
  Blocks shown;
};

bool is_element(const Json& block) { return block.contains("id"); }
bool is_field(const Json& block) {
  return is_element(block) && !is_one_of(block["kind"].string(), {"link", "button"});
}

std::string join_present(std::vector<std::string> parts, std::string_view separator) {
  std::erase(parts, "");
  return join(parts, separator);
}

std::string group_of(const Json& block) {
  std::vector<std::string> words;
  for (const Json& word : block["group"].items()) words.push_back(word.string());
  return join(words, " ");
}

std::string off_screen_mark(const Json& block) {
  return is_element(block) && !block["isVisible"].boolean() ? "off-screen" : "";
}

std::string state_of(const Json& block) {
  const auto word = [&block](const char* key) { return block[key].string(); };
  return join_present(
      {word("checked"), word("choice"), word("disabled"), word("required"), word("readonly"), word("invalid"),
       group_of(block), block.contains("hint") ? "hint: " + word("hint") : "", off_screen_mark(block)},
      "; ");
}

// The elements that the size limit left out.
std::vector<const Json*> omitted_elements(const Page& page) {
  std::vector<const Json*> omitted;
  for (const Json& block : page.all)
    if (is_element(block) && (&block < page.shown.data() || &block >= page.shown.data() + page.shown.size()))
      omitted.push_back(&block);
  return omitted;
}

std::string in_quotes(const std::string& text) {
  return concat('"', replace_all(replace_all(text, "\"", "\\\""), "\n", "\\n"), '"');
}

std::string markdown_tag(const Json& block) {
  const std::string& target = block["target"].string();
  const std::string state = state_of(block);
  return concat('[',
                join_present({concat('#', block["id"].integer()), block["kind"].string(),
                              block.contains("text") ? in_quotes(block["text"].string()) : "",
                              target.empty()    ? ""
                              : is_field(block) ? "= " + in_quotes(target)
                                                : "→ " + target,
                              state.empty() ? "" : concat('(', state, ')')},
                             " "),
                ']');
}

std::string markdown_body(const Json& block) {
  if (is_element(block)) return markdown_tag(block);
  const std::string& kind = block["kind"].string();
  const std::string& text = block["text"].string();
  if (kind.size() == 2) return concat(std::string(kind[1] - '0', '#'), ' ', text);
  if (kind == "iframe") return concat("[iframe: ", block["target"].string(), ']');
  if (kind == "code") {
    std::string fence = "```";
    while (text.contains(fence)) fence += '`';
    return concat(fence, '\n', text, '\n', fence);
  }
  if (kind == "header" || kind == "row") {
    std::string row = concat("| ", text, " |");
    for (int64_t cell = 0; cell < block["ruleCells"].integer(); ++cell)
      row += cell == 0 ? "\n| --- |" : " --- |";
    return row;
  }
  static constexpr auto frames = std::to_array<std::array<std::string_view, 3>>({{"item", "- ", ""},
                                                                                 {"quote", "> ", ""},
                                                                                 {"caption", "*", "*"},
                                                                                 {"term", "**", "**"},
                                                                                 {"image", "[image: ", "]"}});
  for (const auto& [name, before, after] : frames)
    if (kind == name) return concat(before, text, after);
  return text;
}

// Blocks of one run have no blank line between them.
std::string_view run_of(const Json& block) {
  const std::string& kind = block["kind"].string();
  if (is_element(block)) return "elements";
  if (kind == "header" || kind == "row") return "rows";
  return kind == "item" ? "items" : "";
}

// Each format's block comes with what separates it from the one before, which is null for the first.
std::string markdown_block(const Json& block, const Json* before) {
  const std::string& region = block["region"].string();
  if (!before || (*before)["region"].string() != region)
    return concat("\n\n<!-- ", region.empty() ? "page" : region, " -->\n\n", markdown_body(block));
  const bool continues =
      !run_of(block).empty() && run_of(block) == run_of(*before) && block["ruleCells"].integer() == 0;
  return concat(continues ? "\n" : "\n\n", markdown_body(block));
}

std::string field_row(const Json& block) {
  const auto word = [&block](const char* key) { return block[key].string(); };
  const std::string kind = word("kind");
  return toon_row(
      {block["id"], kind.substr(kind.find(':') + 1), block["text"], block["target"], block["hint"],
       join_present({word("required"), word("checked"), word("disabled"), word("readonly"),
                     off_screen_mark(block), group_of(block), block.contains("invalid") ? "invalid" : ""},
                    " ")});
}

std::string element_index(const Page& page) {
  std::vector<std::string> fields;
  std::vector<std::string> later_fields;
  std::vector<std::string> visible;
  std::vector<std::string> off_screen;
  for (const Json& block : page.all) {
    const bool is_visible = block["isVisible"].boolean();
    if (is_field(block)) {
      (is_visible ? fields : later_fields).push_back(field_row(block));
    } else if (is_element(block) && is_visible) {
      const std::string group = group_of(block);
      const std::string label =
          join_present({block["text"].string(), block.contains("disabled") ? "(disabled)" : "",
                        group.empty() ? "" : concat('(', group, ')')},
                       " ");
      visible.push_back(toon_row({block["id"], block["kind"], label, block["link"]}));
    } else if (is_element(block)) {
      off_screen.push_back(toon_row({block["id"], block["kind"], block["text"]}));
    }
  }
  fields.insert(fields.end(), later_fields.begin(), later_fields.end());
  std::string text = concat("\n\n## Element Index (", page.facts["elements"].string(), ')');
  const auto add = [&text](const char* caption, const char* name, const char* columns,
                           const std::vector<std::string>& rows) {
    if (!rows.empty()) text += concat("\n\n", caption, '\n', toon_table(name, columns, rows));
  };
  add("Form fields (hint is the format the field expects, or a select’s options):", "fields",
      "id,type,label,value,hint,state", fields);
  add("Other visible elements:", "visible", "id,type,label,link", visible);
  add("Off-screen (scroll to reveal):", "offscreen", "id,type,label", off_screen);
  return text;
}

std::string markdown_page(const Page& page, const std::string& blocks) {
  std::string text = "---\n";
  for (const auto& [key, value] : page.facts.members())
    text += concat(key, ": ", value.is_string() ? value.string() : value.dump(), '\n');
  return concat(text, "---", blocks, element_index(page));
}

std::string toon_block(const Json& block, const Json*) {
  return '\n' + toon_row({block["id"], block["region"], block["kind"], block["text"], block["target"],
                          state_of(block)});
}

std::string toon_page(const Page& page, const std::string& blocks) {
  std::string text = "page:";
  for (const auto& [key, value] : page.facts.members()) text += concat("\n  ", key, ": ", toon_scalar(value));
  text += page.shown.empty()
              ? "\nblocks: []"
              : concat("\nblocks[", page.shown.size(), "]{id,region,kind,text,target,state}:", blocks);
  std::vector<std::string> rows;
  for (const Json* block : omitted_elements(page))
    rows.push_back(toon_row({(*block)["id"], (*block)["kind"], (*block)["text"], state_of(*block)}));
  return rows.empty() ? text : concat(text, '\n', toon_table("omitted", "id,kind,text,state", rows));
}

Json jsonl_object(const Json& block, std::initializer_list<const char*> keys) {
  Json object;
  for (const char* key : keys)
    if (block.contains(key)) object.set(key, block[key]);
  if (std::string state = state_of(block); !state.empty()) object.set("state", std::move(state));
  return object;
}

std::string jsonl_block(const Json& block, const Json*) {
  return '\n' + jsonl_object(block, {"id", "region", "kind", "text", "target"}).dump();
}

std::string jsonl_page(const Page& page, const std::string& blocks) {
  std::string text = Json{{"page", page.facts}}.dump() + blocks;
  for (const Json* block : omitted_elements(page))
    text += '\n' + jsonl_object(*block, {"id", "kind", "text"}).set("omitted", true).dump();
  return text;
}

struct Format {
  std::string (*block)(const Json& block, const Json* before);
  std::string (*page)(const Page& page, const std::string& blocks);

  size_t size_of(const Json& one, const Json* before = nullptr) const {
    return count_characters(block(one, before));
  }
};

// The longest run within the limit that starts at what is on screen.
Blocks choose_run(Blocks all, const Format& format) {
  const auto is_in_view = [](const Json& block) {
    return block["isVisible"].boolean() && !block["isPinned"].boolean();
  };
  const auto anchor = std::ranges::find_if(all, is_in_view);
  size_t first = anchor == all.end() ? 0 : anchor - all.begin();
  size_t end = first;
  size_t used = 0;
  const auto fits = [&used](size_t total) { return total <= max_block_characters && (used = total, true); };
  while (end < all.size() && fits(used + format.size_of(all[end], end == first ? nullptr : &all[end - 1])))
    ++end;
  while (first > 0 && fits(used + format.size_of(all[first - 1]) +
                           format.size_of(all[first], &all[first - 1]) - format.size_of(all[first])))
    --first;
  return all.subspan(first, end - first);
}

}  // namespace

std::string write_page(Json model, std::string_view name) {
  Format format{markdown_block, markdown_page};
  if (name == "toon") format = {toon_block, toon_page};
  if (name == "jsonl") format = {jsonl_block, jsonl_page};

  Json::Array blocks = model["blocks"].items();
  // A block that is over the limit by itself could never be shown whole.
  for (Json& block : blocks)
    for (size_t kept = max_block_characters - 1000; kept > 0 && format.size_of(block) > max_block_characters;
         kept /= 2)
      block.set("text", concat(first_characters(block["text"].string(), kept), "…"));

  const Blocks shown = choose_run(blocks, format);
  Json facts = model.take("facts");
  if (shown.size() < blocks.size())
    facts.set("truncated", concat("showing ", shown.size(), " of ", blocks.size(),
                                  " blocks; scroll and analyze again for the rest"));
  std::string text;
  for (size_t i = 0; i < shown.size(); ++i) text += format.block(shown[i], i == 0 ? nullptr : &shown[i - 1]);
  return format.page({facts, blocks, shown}, text);
}

}  // namespace skiff::tools::numbered
