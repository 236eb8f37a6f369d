#pragma once

#include "host/tools/tool_set.h"

// The tools that number a page's elements and act by number.
namespace skiff::tools::numbered {

// `page_format` is for calls that name none.
std::unique_ptr<ToolSet> make_set(Session& session, std::string page_format);

}  // namespace skiff::tools::numbered
