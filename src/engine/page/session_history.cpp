#include "engine/page/session_history.h"

#include "engine/page/frame.h"

namespace skiff::page {
namespace {

// Chromium's limit.
constexpr size_t max_steps = 50;

}  // namespace

void SessionHistory::start(Frame& main_frame) {
  main_frame_ = &main_frame;
  steps_ = {{.id = ++last_step_id_}};
  replace(main_frame);
}

const std::vector<SessionHistory::Step>& SessionHistory::steps() {
  note_title();
  return steps_;
}

void SessionHistory::note_title() { steps_[index_].title = main_frame_->title(); }

void SessionHistory::push(Frame& frame) {
  steps_.resize(index_ + 1);
  steps_.push_back(steps_.back());
  steps_.back().id = ++last_step_id_;
  if (steps_.size() > max_steps) steps_.erase(steps_.begin());
  index_ = steps_.size() - 1;
  steps_[index_].items.erase(&frame);
  replace(frame);
}

void SessionHistory::replace(Frame& frame) {
  // Neighbouring steps, made by other frames, share the item. A frame that is new has it in every step.
  const auto current = steps_[index_].items.find(&frame);
  const bool is_known =
      std::ranges::any_of(steps_, [&frame](const Step& step) { return step.items.contains(&frame); });
  const uint64_t replaced_id = current == steps_[index_].items.end() ? 0 : current->second.id;
  for (Step& step : steps_) {
    const auto item = step.items.find(&frame);
    if (is_known && &step != &steps_[index_] && (item == step.items.end() || item->second.id != replaced_id))
      continue;
    step.items[&frame] = frame.history_item();
    if (&frame == main_frame_) step.url = frame.history_item().request.url.href();
  }
}

void SessionHistory::forget(const Frame& frame) {
  for (Step& step : steps_) step.items.erase(&frame);
}

void SessionHistory::keep_only_current_step() {
  steps_ = {steps_[index_]};
  index_ = 0;
}

void SessionHistory::go_to(int64_t index) {
  if (index < 0 || std::cmp_greater_equal(index, steps().size())) return;
  index_ = index;
  restore(*main_frame_);
}

void SessionHistory::restore(Frame& frame) {
  const auto found = steps_[index_].items.find(&frame);
  if (found == steps_[index_].items.end()) return;
  const HistoryItem item = found->second;
  const bool keeps_document = item.document_id == frame.history_item().document_id;
  if (item.id != frame.history_item().id) frame.restore(item);
  if (!keeps_document) return;
  for (web::Navigable* child : js::RootedVector<web::Navigable>(frame.children()))
    restore(static_cast<Frame&>(*child));
}

}  // namespace skiff::page
