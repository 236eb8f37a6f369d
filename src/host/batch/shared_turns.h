#pragma once

#include "base/json.h"
#include "host/io/async.h"
#include "host/io/stream.h"

namespace skiff::batch {

// Turns at hosts from a program that shares them out among several batches. docs/batch.md has the messages.
class SharedTurns {
 public:
  // `fd` is a connected socket.
  static Result<std::unique_ptr<SharedTurns>> adopt(int fd);
  explicit SharedTurns(io::Fd socket);

  // Gives a ticket. `rest` applies if this process dies with the turn.
  int64_t ask(std::string_view host, int64_t lanes, io::Milliseconds rest);
  io::Promise<> granted(int64_t ticket) const { return grants_.at(ticket); }
  // Also for a ticket that has not been granted.
  void give_back(int64_t ticket, io::Milliseconds rest, io::Milliseconds pause);

  // No turn is granted after this.
  io::Promise<> closed;

 private:
  void receive(std::string_view bytes);

  io::Stream stream_;
  io::RecordSplitter lines_{'\n'};
  std::map<int64_t, io::Promise<>> grants_;
  int64_t last_ticket_ = 0;
};

}  // namespace skiff::batch
