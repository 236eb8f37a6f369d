#pragma once

#include <string>

#include "base/json.h"

namespace skiff::tools::bridge {

// The folder of receipts, and the key that seals them if there is one.
class Receipts {
 public:
  // LIGHTPANDA_RUN_DIR and SKIFF_RECEIPT_KEY_FILE.
  static Result<Receipts> from_environment();

  // A receipt with its schema, a new id, its kind and the time.
  static Json begin(std::string_view kind);
  // Seals it and writes it, whole or not at all. Gives the sealed one.
  Result<Json> save(Json receipt) const;
  // Refuses one that has been changed, or that is no record.
  Result<Json> load_record(const std::string& id) const;

  std::string_view step_hash_field() const { return key_.empty() ? "result_sha256" : "result_hmac"; }
  std::string step_hash(const std::string& record_id, size_t index, const Json& result) const;

 private:
  std::string key_id() const;
  std::string seal_of(const Json& unsealed) const;
  Result<void> verify(Json receipt, const std::string& id) const;

  std::string folder_;
  std::string key_;
};

std::string digest_of(const Json& value);
// What a reply shows of a receipt.
Json summary_of(Json receipt);

}  // namespace skiff::tools::bridge
