#include "engine/web/html/parser/tags.h"

#include "base/strings.h"

namespace skiff::web::parsing {
namespace {

// Open addressing on the atom's own hash.
struct TagTable {
  TagTable() {
#define SKIFF_TAG_NAME(name) #name,
    constexpr std::array spellings{"", SKIFF_HTML_TAGS(SKIFF_TAG_NAME)};
#undef SKIFF_TAG_NAME
    for (size_t index = 1; index < spellings.size(); ++index) {
      names[index] = Atom(to_ascii_lower(spellings[index]));
      slots[slot_for(names[index])] = static_cast<Tag>(index);
    }
  }

  size_t slot_for(Atom name) const {
    size_t slot = name.hash() % slots.size();
    while (slots[slot] != Tag::Other && names[std::to_underlying(slots[slot])] != name)
      slot = (slot + 1) % slots.size();
    return slot;
  }

  std::array<Atom, tag_count> names;
  std::array<Tag, 512> slots{};
};

const TagTable table;

}  // namespace

Tag tag_named(Atom name) { return table.slots[table.slot_for(name)]; }
Atom name_of(Tag tag) { return table.names[std::to_underlying(tag)]; }

}  // namespace skiff::web::parsing
