#pragma once

namespace skiff {

// Unmaps the read-only pages of the program and its libraries. Loading reads megabytes of symbols,
// relocations and initialisers that nothing reads again; what is still in use comes back from the page cache.
void release_startup_pages();

// Cleared by a process that will soon end, for which that would only take time.
inline bool releases_startup_pages = true;

}  // namespace skiff
