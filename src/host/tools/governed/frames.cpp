#include "host/tools/governed/frames.h"

#include "host/driver/element.h"
#include "host/tools/loading.h"

namespace skiff::tools::governed {
namespace {

void add_frame(std::vector<Frame>& frames, const Json& id, const Json& parent_id, const Json& url,
               bool is_remote) {
  const auto parent = std::ranges::find(frames, parent_id.string(), &Frame::id);
  if (parent == frames.end() || std::ranges::contains(frames, id.string(), &Frame::id)) return;
  const bool has_host = url.string().starts_with("http");
  frames.push_back({id.string(), parent->id, has_host ? host_of(url.string()) : parent->host, is_remote});
}

void add_children(std::vector<Frame>& frames, const Json& tree) {
  for (const Json& child : tree["childFrames"].items()) {
    add_frame(frames, child["frame"]["id"], tree["frame"]["id"], child["frame"]["url"], false);
    add_children(frames, child);
  }
}

}  // namespace

Task<Result<std::vector<Frame>>> list_frames(driver::Tab& tab, std::string top_host) {
  std::vector<Frame> frames{{tab.target(), {}, std::move(top_host)}};
  add_children(frames, CO_TRY(tab.call("Page.getFrameTree"))["frameTree"]);
  const Json targets = CO_TRY(tab.call("Target.getTargets"));
  for (size_t known = 0; std::exchange(known, frames.size()) < frames.size();)
    for (const Json& target : targets["targetInfos"].items())
      if (target["type"].string() == "iframe")
        add_frame(frames, target["targetId"], target["parentFrameId"], target["url"], true);
  co_return frames;
}

Task<std::string> host_shown_in(driver::Tab& tab) {
  constexpr io::Milliseconds patience = 1000;
  // A popup's first document may have come before its tab was listening.
  if (!tab.url().starts_with("http")) std::ignore = co_await tab.status();
  if (tab.url().starts_with("http")) co_return host_of(tab.url());
  co_return (co_await io::within(patience, {}, driver::ask_page(tab, "hostName"))).value_or(Json()).string();
}

}  // namespace skiff::tools::governed
