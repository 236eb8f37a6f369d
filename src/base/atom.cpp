#include "base/atom.h"

#include <deque>
#include <mutex>
#include <unordered_map>

namespace skiff {

Atom::Atom(std::string_view text) : entry_(intern(text, /*create=*/true)) {}

Atom Atom::find(std::string_view text) {
  Atom atom;
  atom.entry_ = intern(text, /*create=*/false);
  return atom;
}

const Atom::Entry* Atom::intern(std::string_view text, bool create) {
  if (text.empty()) return nullptr;
  uint32_t hash = 2166136261U;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;

  // A page uses few names many times, so most calls end here, without the lock.
  thread_local std::array<const Entry*, 512> recent{};
  const Entry*& cached = recent[hash % recent.size()];
  if (cached && cached->hash == hash && cached->text == text) return cached;

  struct Table {
    std::mutex mutex;
    std::deque<Entry> entries;
    std::unordered_map<std::string_view, const Entry*> by_text;
  };
  static auto& table = *new Table;
  const std::scoped_lock lock(table.mutex);
  if (const auto found = table.by_text.find(text); found != table.by_text.end())
    return cached = found->second;
  if (!create) return nullptr;
  const Entry& entry = table.entries.emplace_back(std::string(text), hash);
  table.by_text.emplace(entry.text, &entry);
  return cached = &entry;
}

}  // namespace skiff
