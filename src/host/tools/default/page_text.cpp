#include "host/tools/default/page_text.h"

#include "base/strings.h"
#include "observe/params.h"
#include "observe/tree/diff.h"

namespace skiff::tools {

Task<Result<std::string>> read_excerpt(Session& session, std::string_view method, std::string_view key,
                                       Json params) {
  driver::Tab* tab = CO_UNWRAP(session.page());
  Json cut;
  if (session.secrets().has_secrets())
    cut = {{"maxBytes", params.take("maxBytes")}, {"offset", params.take("offset")}};
  Json result = CO_TRY(tab->call(method, params));
  if (!cut.is_null())
    result = CO_UNWRAP(observe::with_excerpt({}, key, session.secrets().scrub(result[key].string()), cut));
  if (!result.contains("nextOffset")) co_return result[key].string();
  co_return concat(result[key].string(), "[read on with offset: ", result["nextOffset"].integer(), "]");
}

Task<Result<std::string>> read_whole_tree(Session& session, driver::Tab& tab) {
  const Json result = CO_TRY(tab.call("LP.getSemanticTree", {{"format", "text"}}));
  co_return session.secrets().scrub(result["semanticTree"].string());
}

std::string describe_changes(std::string_view before, std::string_view after, size_t max_bytes) {
  const std::string lines = observe::diff_trees(before, after, max_bytes);
  return lines.empty() ? "No visible change." : concat("Changes:\n", trim(lines));
}

}  // namespace skiff::tools
