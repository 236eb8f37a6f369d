#pragma once

#include <string>

#include "base/json.h"

namespace skiff::tools::numbered {

// `model` is {facts, blocks} from scripts/page_model.js. `format` is markdown, toon or jsonl.
std::string write_page(Json model, std::string_view format);

}  // namespace skiff::tools::numbered
