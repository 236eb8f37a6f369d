#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace skiff::observe {

// What a byte of a paragraph is.
enum class Ink : uint8_t { Text, LinkText, Markup };

enum class InlineContext : uint8_t { Paragraph, Heading, Cell };

// The paragraph with a backslash before each byte of page text that CommonMark would read as markup. It takes
// a whole paragraph because a `*` or a `[` is markup only when its partner is there too.
std::string escape_markdown(std::string_view text, const std::vector<Ink>& ink, InlineContext context);

// The URL as a link destination.
std::string link_destination(std::string_view url);

size_t longest_backtick_run(std::string_view text);

}  // namespace skiff::observe
