#include "engine/page/page.h"

#include <sys/random.h>

#include "engine/web/dom/document.h"
#include "engine/web/html/forms/html_input_element.h"
#include "engine/web/input/file_chooser.h"

namespace skiff::page {

Page::Page(const web::Document* opener)
    : node_ids_(js::make<NodeIds>()), main_frame_(js::make<Frame>(*this, nullptr, nullptr)) {
  add_observer(problems);
  main_frame_->show_initial_document(opener);
  history.start(*main_frame_);
  open_pages().push_back(this);
  add_observer(resources);
  web::on_file_chooser = [](web::HTMLInputElement& input) {
    Frame::of(input.document())->page().notify(&PageObserver::did_open_file_chooser, input);
  };
}

Page::~Page() { std::erase(open_pages(), this); }

std::vector<Page*>& Page::open_pages() {
  static auto& pages = *new std::vector<Page*>;
  return pages;
}

void Page::close() {
  main_frame_->shut_down();
  std::erase(open_pages(), this);
}

std::vector<Frame*> Page::frames() const {
  std::vector<Frame*> all{main_frame_};
  for (size_t i = 0; i < all.size(); ++i)
    for (web::Navigable* child : all[i]->children()) all.push_back(static_cast<Frame*>(child));
  return all;
}

Frame* Page::find_frame(std::string_view id) const {
  for (Frame* frame : frames())
    if (frame->id() == id) return frame;
  return nullptr;
}

int Page::world_named(const std::string& name) {
  const auto found = name.empty() ? world_names_.end() : std::ranges::find(world_names_, name);
  const auto world = static_cast<int>(found - world_names_.begin());
  if (found == world_names_.end()) world_names_.push_back(name);
  return world;
}

std::optional<std::string> Page::run_dialog(Frame& frame, const web::Dialog& dialog) {
  if (auto prepared = std::exchange(prepared_answer_, std::nullopt)) return *prepared;
  OpenDialog open{frame, dialog};
  notify(&PageObserver::did_open_dialog, open);
  // With nobody to ask, a page cannot keep itself from being left.
  if (open.sessions.empty()) return dialog.type == "beforeunload" ? std::optional("") : std::nullopt;
  open_dialog_ = &open;
  wait_for_answer(open);
  if (!open.is_closed) close_dialog(std::nullopt);
  return open.answer;
}

void Page::close_dialog(std::optional<std::string> answer) {
  OpenDialog& open = *std::exchange(open_dialog_, nullptr);
  open.is_closed = true;
  open.answer = std::move(answer);
  notify(&PageObserver::did_close_dialog, open);
}

std::string make_token() {
  std::array<unsigned char, 16> bytes{};
  if (getrandom(bytes.data(), bytes.size(), 0) < 0) std::abort();
  std::string token;
  for (const unsigned byte : bytes)
    token += {"0123456789ABCDEF"[byte >> 4U], "0123456789ABCDEF"[byte & 0xFU]};
  return token;
}

}  // namespace skiff::page
