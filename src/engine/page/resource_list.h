#pragma once

#include <map>

#include "engine/page/page_observer.h"

namespace skiff::page {

// The scripts, sheets, images and fonts that each frame's document has loaded. Their bodies are not kept.
class ResourceList final : public PageObserver {
 public:
  struct Resource {
    // As CDP names it.
    std::string_view type;
    std::string mime_type;
    size_t size = 0;
    bool has_failed = false;
  };
  using ByUrl = std::map<std::string, Resource>;

  const ByUrl& of(const Frame& frame);

 private:
  Resource* entry_for(const Request& request);

  void will_commit(Frame& frame) override;
  void will_detach(Frame& frame) override { will_commit(frame); }
  void did_receive_response(const Request& request, const web::ResponseHead& head) override;
  void did_receive_data(const Request& request, std::string_view bytes) override;

  std::map<std::string, ByUrl> by_frame_;
};

}  // namespace skiff::page
