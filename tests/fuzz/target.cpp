#include "target.h"

#include <random>

#include "base/strings.h"

namespace skiff::fuzz {
namespace {

// The standard fixes this generator's output, though not that of its distributions.
using Random = std::minstd_rand;

void mutate(std::string& input, const Target& target, std::span<const std::string_view> words,
            Random& random) {
  const size_t place = random() % (input.size() + 1);
  const size_t length = random() % 12;
  const std::string& other = target.seeds[random() % target.seeds.size()];
  switch (random() % 6) {
    case 0: input.erase(place, length); break;
    case 1: input.replace(place, 1, 1, static_cast<char>(random())); break;
    case 2: input.insert(place, other, random() % (other.size() + 1), 4 * length); break;
    case 3: input.replace(place, length, words[random() % words.size()]); break;
    default: input.insert(place, words[random() % words.size()]);
  }
}

}  // namespace

Result<void> require(bool holds, std::string_view property) {
  if (!holds) return fail(std::string(property));
  return {};
}

Result<void> require_equal(std::string_view first, std::string_view second, std::string_view property) {
  if (first != second) return fail(concat(property, "\n  ", escaped(first), "\n  ", escaped(second)));
  return {};
}

std::vector<std::string_view> chunks_of(std::string_view input) {
  Random random(input.size());
  std::vector<std::string_view> chunks;
  for (; !input.empty(); input.remove_prefix(chunks.back().size()))
    chunks.push_back(input.substr(0, 1 + random() % 16));
  return chunks;
}

std::string escaped(std::string_view bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const unsigned char byte : bytes) {
    if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\')
      text += static_cast<char>(byte);
    else
      text += concat("\\x", digits[byte >> 4U], digits[byte & 0xFU]);
  }
  return text;
}

std::string first_failure(const Target& target, int rounds) {
  const std::vector<std::string_view> words = split_on_whitespace(target.words);
  Random random;
  for (size_t round = 0; round < target.seeds.size() + rounds; ++round) {
    std::string input = target.seeds[round % target.seeds.size()];
    for (size_t edits = round < target.seeds.size() ? 0 : 1 + random() % 4; edits > 0; --edits)
      mutate(input, target, words, random);
    if (const Result<void> checked = target.check(input); !checked)
      return concat(checked.error().message, "\ninput: ", escaped(input));
  }
  return {};
}

}  // namespace skiff::fuzz
