#include "host/driver/downloads.h"

#include <cstdio>

#include "base/strings.h"
#include "host/io/files.h"

namespace skiff::driver {
namespace {

// A path in the folder that no file has yet, as near to the name as can be.
std::string free_path(const std::string& folder, std::string_view suggested) {
  std::string name = replace_all(suggested, "/", "_");
  if (name.empty() || name.starts_with('.')) name.insert(0, "download");
  const size_t dot = std::min(name.rfind('.'), name.size());
  std::string path = concat(folder, "/", name);
  for (int copy = 1; io::exists(path); ++copy)
    path = concat(folder, "/", name.substr(0, dot), " (", copy, ")", name.substr(dot));
  return path;
}

}  // namespace

void Downloads::on_begin(const Json& params, bool is_from_our_tab) {
  if (staging_.empty()) return;
  Download download{params["guid"].string(), params["url"].string(), params["suggestedFilename"].string()};
  if (is_from_our_tab)
    ours_.push_back(std::move(download));
  else
    unclaimed_.emplace(params["guid"].string(), std::move(download));
  changed_.notify();
}

void Downloads::on_progress(const Json& params) {
  if (params["state"].string() == "inProgress") return;
  const std::string& id = params["guid"].string();
  const std::string staged = concat(staging_, "/", id);
  if (auto other = unclaimed_.extract(id); other && io::exists(staged))
    ours_.push_back(std::move(other.mapped()));
  const auto download = std::ranges::find(ours_, id, &Download::id);
  if (download == ours_.end() || download->state != Download::State::InProgress) return;

  const std::string path = free_path(io::parent_folder(staging_), download->name);
  const bool is_saved =
      params["state"].string() == "completed" && std::rename(staged.c_str(), path.c_str()) == 0;
  download->state = is_saved ? Download::State::Saved : Download::State::Failed;
  download->path = is_saved ? path : "";
  download->bytes = params["receivedBytes"].integer();
  changed_.notify();
}

void Downloads::inherit(const Downloads& earlier) {
  ours_.insert(ours_.begin(), earlier.ours_.begin(), earlier.ours_.end());
  for (Download& download : std::span(ours_).first(earlier.ours_.size()))
    if (download.state == Download::State::InProgress) download.state = Download::State::Failed;
  announced_ += earlier.announced_;
}

std::vector<std::string> Downloads::take_new_names() {
  std::vector<std::string> names;
  while (announced_ < ours_.size()) names.push_back(ours_[announced_++].name);
  return names;
}

Task<> Downloads::wait_until_begun(io::Milliseconds limit) {
  const io::Deadline deadline(limit);
  while (take_new_names().empty() && !deadline.has_passed())
    co_await changed_.changed_within(deadline.remaining());
}

Task<> Downloads::wait_until_idle(io::Milliseconds limit) {
  const io::Deadline deadline(limit);
  while (std::ranges::contains(ours_, Download::State::InProgress, &Download::state) &&
         !deadline.has_passed())
    co_await changed_.changed_within(deadline.remaining());
}

}  // namespace skiff::driver
