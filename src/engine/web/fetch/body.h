#pragma once

#include "engine/web/fetch/body_init.h"
#include "engine/web/fetch/fetch.h"
#include "engine/web/streams/streams.h"

namespace skiff::web {

class AbortSignal;
class Headers;

// What Request and Response share. The bytes stay in C++ until script asks for `body`; from then on the
// stream is the only way to them. https://fetch.spec.whatwg.org/#body-mixin
class Body : public js::Wrappable {
 public:
  ~Body() override;

  Headers& headers() const { return *headers_; }
  Result<js::Local> body();
  bool body_used() const;
  js::Promise* array_buffer() { return consume(Format::ArrayBuffer); }
  js::Promise* blob() { return consume(Format::Blob); }
  js::Promise* bytes() { return consume(Format::Bytes); }
  js::Promise* form_data() { return consume(Format::FormData); }
  js::Promise* json() { return consume(Format::Json); }
  js::Promise* text() { return consume(Format::Text); }

  bool has_body() const { return state_ != State::Null; }
  // Null unless the body is whole and no stream has been made of it.
  SharedBytes plain_bytes() const { return stream_.empty() ? whole_ : nullptr; }

  // For a body that has no plain bytes.
  Result<void> read_stream(streams::OnRead on_done, js::Wrappable& owner);

  // A body that comes from the network. Its signal can fail it even after the last byte.
  void begin_receiving(Fetch& fetch, AbortSignal* signal);
  void receive(std::string_view bytes);
  void finish_receiving();
  void fail_receiving(js::Local reason);

  void Trace(js::Visitor* visitor) const override;

 protected:
  explicit Body(Headers& headers);

  bool is_unusable() const;
  // Whether script supplied the body as a stream.
  bool is_streamed() const { return state_ == State::Streamed; }
  void set_body(const ExtractedBody& body);
  Result<void> clone_body_to(Body& copy);
  void mark_used() { is_consumed_ = has_body(); }
  // Leaves this body used.
  Result<void> move_body_to(Body& other);

 private:
  enum class State : uint8_t { Null, Receiving, Whole, Failed, Streamed };
  // Chunk is a stream's pull.
  enum class Format : uint8_t { ArrayBuffer, Blob, Bytes, Chunk, FormData, Json, Text };

  js::Promise* consume(Format format);
  js::Promise* request(Format format);
  void serve_reader();
  void serve_chunk();
  void resolve_with(js::Promise& promise, Format format, const SharedBytes& bytes) const;
  Result<js::Local> package(Format format, const SharedBytes& bytes) const;
  Result<js::Local> make_stream();
  template <class Visit>
  void for_each_receiver(Visit visit);
  void fail_with(js::Local reason);
  void heed_signal();
  void stop_receiving();

  js::Member<Headers> headers_;
  // What has come and no stream has taken: in received_ until the body is whole.
  std::string received_;
  SharedBytes whole_;
  js::Value error_;
  js::Value stream_;
  // The stream that these bytes feed; after a clone, stream_ is a branch of it.
  js::Value source_stream_;
  js::Member<Fetch> fetch_;
  js::Member<AbortSignal> signal_;
  // Clones made while receiving, which get the rest too.
  std::vector<js::Member<Body>> clones_;
  // Who waits for these bytes, and who waits for all of stream_.
  js::Member<js::Promise> reader_;
  js::Member<js::Promise> stream_reader_;
  Format reader_format_ = Format::Text;
  State state_ = State::Null;
  bool is_consumed_ = false;
  bool is_cancelled_ = false;
};

}  // namespace skiff::web
