#include "engine/web/crypto/crypto.h"

#include "base/strings.h"
#include "engine/js/promise.h"
#include "engine/web/crypto/algorithm.h"
#include "engine/web/crypto/digest.h"
#include "engine/web/crypto/random.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web {

Result<js::Promise*> SubtleCrypto::digest(const std::variant<v8::Local<v8::Object>, std::string>& algorithm,
                                          const js::BufferSource& data) {
  const std::string name =
      TRY(GivenAlgorithm::read(algorithm, {"SHA-1", "SHA-256", "SHA-384", "SHA-512"})).name;
  return js::resolved_promise(js::to_array_buffer(compute_digest(name, data.bytes()).value_or("")));
}

Result<js::BufferSource> Crypto::get_random_values(const js::BufferSource& array) {
  constexpr size_t max_bytes = 65536;
  const v8::Local<v8::Object> view = array.object;
  if (view->IsDataView() || view->IsFloat16Array() || view->IsFloat32Array() || view->IsFloat64Array())
    return fail(ErrorKind{"TypeMismatchError"}, "the array must hold integers");
  if (array.bytes().size() > max_bytes)
    return fail(DomError::QuotaExceeded, concat("the array is longer than ", max_bytes, " bytes"));
  fill_with_random_bytes(array.writable_bytes());
  return array;
}

std::string Crypto::random_uuid() { return generate_uuid(); }

void Crypto::Trace(js::Visitor* visitor) const {
  js::trace(visitor, subtle_);
  Wrappable::Trace(visitor);
}

Crypto& crypto(GlobalScope& global) { return global.supplement<Crypto>(); }

}  // namespace skiff::web
