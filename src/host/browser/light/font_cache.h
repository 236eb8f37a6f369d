#pragma once

#include <string>
#include <vector>

#include "base/result.h"

// A tab cannot write fontconfig's cache, and without one each tab reads every font before its first layout. A
// build makes its cache in the toolchain. A package cannot know the machine's fonts, so it keeps one per
// user.
namespace skiff::browser {

// Brings a package's cache up to date.
Result<void> refresh_font_cache();

// The environment that shows an engine a package's cache, which is first refreshed if it is a day old.
std::vector<std::string> font_cache_environment();

}  // namespace skiff::browser
