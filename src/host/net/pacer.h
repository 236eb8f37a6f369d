#pragma once

#include "host/net/message.h"

namespace skiff::net {

// Decides when a host may be asked for a document: each hop of a top-level navigation, and robots.txt.
class Pacer {
 public:
  // Lasts from before a request is sent until its answer begins, or it fails.
  class Turn {
   public:
    virtual ~Turn() = default;
    virtual void note_answer(const Response& response) = 0;
  };

  virtual ~Pacer() = default;
  // `crawl_delay` is what the site's robots.txt asks for, or 0.
  virtual Task<std::unique_ptr<Turn>> await_turn(url::Url url, io::Milliseconds crawl_delay) = 0;
};

}  // namespace skiff::net
