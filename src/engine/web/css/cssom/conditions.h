#pragma once

#include <string>
#include <vector>

#include "engine/web/css/style/style_engine.h"
#include "engine/web/css/syntax/token.h"

// https://drafts.csswg.org/mediaqueries/ and https://drafts.csswg.org/css-conditional/#at-supports
namespace skiff::web::css {

// Each in its standard spelling; an invalid one is "not all".
std::vector<std::string> parse_media_queries(TokenStream tokens);
// An empty list matches.
bool matches_media(const std::vector<std::string>& queries, ViewportSize viewport);

// Nothing if it is malformed.
std::optional<bool> evaluate_supports(TokenStream condition);

}  // namespace skiff::web::css
