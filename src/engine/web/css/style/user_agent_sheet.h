#pragma once

#include "engine/web/css/style/rule_set.h"

namespace skiff::web::css {

// HTML's default look, with Chromium's measures. https://html.spec.whatwg.org/#rendering
const RuleSet& user_agent_rules(bool is_quirks);

}  // namespace skiff::web::css
