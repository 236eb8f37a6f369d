#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "host/io/fd.h"
#include "host/io/loop.h"

namespace skiff::io {

// A connected socket whose writes never block. Its callbacks may destroy it.
class Stream {
 public:
  // `on_data` gets the empty string once, when the peer has gone.
  Stream(Fd socket, std::function<void(std::string_view)> on_data);

  ~Stream();
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;

  void write(std::string_view bytes);
  // Sends the bytes when the callbacks that are due have run, so that many messages share a system call.
  void write_soon(std::string_view bytes);
  // Tells the peer that nothing follows what was written.
  void finish();
  void set_reading(bool reading) { watcher_.watch(Readiness::Readable, reading); }
  size_t unsent_bytes() const { return unsent_.size() - sent_; }

 private:
  void receive();
  void flush();

  Fd socket_;
  FdWatcher watcher_;
  Timer batch_;
  std::function<void(std::string_view)> on_data_;
  std::string unsent_;
  size_t sent_ = 0;
  bool finishing_ = false;
};

// Cuts bytes into records that end with a delimiter.
class RecordSplitter {
 public:
  explicit RecordSplitter(char delimiter) : delimiter_(delimiter) {}

  std::vector<std::string> feed(std::string_view bytes);
  size_t unfinished_bytes() const { return partial_.size(); }
  std::string take_unfinished() { return std::exchange(partial_, {}); }

 private:
  char delimiter_;
  std::string partial_;
};

}  // namespace skiff::io
