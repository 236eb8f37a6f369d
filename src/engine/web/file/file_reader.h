#pragma once

#include "engine/web/dom/event_target.h"
#include "engine/web/file/blob.h"

namespace skiff::web {

class DOMException;

// https://w3c.github.io/FileAPI/#APIASynch
class FileReader final : public EventTarget {
  SKIFF_INTERFACE(FileReader);

 public:
  enum class State : uint8_t { Empty, Loading, Done };

  static FileReader* create() { return js::make<FileReader>(); }

  Result<void> read_as_array_buffer(const Blob& blob);
  Result<void> read_as_binary_string(const Blob& blob);
  Result<void> read_as_text(const Blob& blob, const std::optional<std::string>& label);
  Result<void> read_as_data_url(const Blob& blob);
  void abort();

  State ready_state() const { return state_; }
  js::Local result() const { return result_.empty() ? js::to_js(nullptr) : result_.get(); }
  DOMException* error() const { return error_; }

  void Trace(js::Visitor* visitor) const override;

 private:
  Result<void> read(const Blob& blob, std::function<js::Local(const std::string& bytes)> package);
  void queue_step(std::function<void()> step);

  js::Value result_;
  js::Member<DOMException> error_;
  // Steps queued for an earlier read see that this has changed.
  uint32_t read_number_ = 0;
  State state_ = State::Empty;
};

}  // namespace skiff::web
