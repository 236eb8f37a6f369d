#include "base/startup_pages.h"

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <span>

namespace skiff {
namespace {

int release_pages_of(dl_phdr_info* object, size_t, void*) {
  const auto page_size = static_cast<uintptr_t>(getpagesize());
  for (const ElfW(Phdr) & segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
    if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W) != 0) continue;
    // Whole pages alone: a page at either end may be shared with a segment that has been written.
    const uintptr_t start = (object->dlpi_addr + segment.p_vaddr + page_size - 1) & ~(page_size - 1);
    const uintptr_t end = (object->dlpi_addr + segment.p_vaddr + segment.p_filesz) & ~(page_size - 1);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
    if (start < end) madvise(reinterpret_cast<void*>(start), end - start, MADV_DONTNEED);
  }
  return 0;
}

}  // namespace

void release_startup_pages() {
  if (releases_startup_pages) dl_iterate_phdr(release_pages_of, nullptr);
}

}  // namespace skiff
