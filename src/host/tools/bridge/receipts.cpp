#include "host/tools/bridge/receipts.h"

#include <ctime>

#include "base/strings.h"
#include "host/io/fd.h"
#include "host/io/process.h"
#include "host/store/digest.h"
#include "host/store/private_files.h"
#include "host/tools/bridge/errors.h"

namespace skiff::tools::bridge {
namespace {

constexpr std::string_view schema = "windanvil.browser-receipt.v1";
constexpr size_t max_receipt_bytes = 256000;
constexpr size_t min_key_bytes = 32;
constexpr size_t id_bytes = 16;

std::string utc_now() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", gmtime_r(&now, &parts))};
}

std::unexpected<Error> integrity_failure() {
  return fail(value_error, "Evidence receipt integrity check failed");
}

}  // namespace

std::string digest_of(const Json& value) { return store::sha256(store::canonical_json(value)); }

Json summary_of(Json receipt) {
  for (const char* key : {"schema", "workflow", "source_outcome", "error_type"}) receipt.take(key);
  return receipt;
}

Result<Receipts> Receipts::from_environment() {
  Receipts receipts;
  receipts.folder_ = io::environment_variable("LIGHTPANDA_RUN_DIR")
                         .value_or(store::home_state_folder() + "/lightpanda-agent-bridge/runs");
  const std::optional<std::string> key_file = io::environment_variable("SKIFF_RECEIPT_KEY_FILE");
  if (!key_file) return receipts;
  Result<std::string> key = store::read_secret_file(*key_file);
  if (key && key->size() < min_key_bytes)
    key = fail(concat(*key_file, " has fewer than ", min_key_bytes, " bytes"));
  if (!key) return fail("SKIFF_RECEIPT_KEY_FILE: " + key.error().message);
  receipts.key_ = std::move(*key);
  return receipts;
}

Json Receipts::begin(std::string_view kind) {
  return {{"schema", schema},
          {"receipt_id", to_ascii_lower(io::random_hex(id_bytes))},
          {"kind", kind},
          {"created_at", utc_now()}};
}

std::string Receipts::key_id() const {
  return key_.empty() ? "" : store::hmac_sha256(key_, "key-id").substr(0, 16);
}

std::string Receipts::seal_of(const Json& unsealed) const {
  return store::hmac_sha256(key_, "receipt\n" + store::canonical_json(unsealed));
}

std::string Receipts::step_hash(const std::string& record_id, size_t index, const Json& result) const {
  if (key_.empty()) return digest_of(result);
  return store::hmac_sha256(key_,
                            concat("step\n", record_id, '\n', index, '\n', store::canonical_json(result)));
}

Result<Json> Receipts::save(Json receipt) const {
  if (!key_.empty()) {
    receipt.set("key_id", key_id());
    receipt.set("receipt_hmac", seal_of(receipt));
  }
  receipt.set("receipt_sha256", digest_of(receipt));
  // With no white space, so that every byte counts towards the checksum.
  const std::string bytes = store::canonical_json(receipt);
  const Result<void> written =
      bytes.size() > max_receipt_bytes
          ? fail("it is over 256000 bytes")
          : store::create_private_file(folder_, receipt["receipt_id"].string() + ".json", bytes);
  if (written) return receipt;
  return fail(concat("The workflow ran (", receipt["outcome"].string(),
                     "), but its receipt was not saved: ", written.error().message));
}

Result<void> Receipts::verify(Json receipt, const std::string& id) const {
  const Json checksum = receipt.take("receipt_sha256");
  if (!store::digests_match(checksum.string(), digest_of(receipt)) || receipt["receipt_id"].string() != id)
    return integrity_failure();
  if (receipt["schema"].string() != schema)
    return fail(value_error, "Evidence receipt is of a schema that this Skiff does not know");
  if (receipt["key_id"].string() != key_id()) return fail(value_error, "Evidence receipt key mismatch");
  const Json seal = receipt.take("receipt_hmac");
  if (!key_.empty() && !store::digests_match(seal.string(), seal_of(receipt))) return integrity_failure();
  if (receipt["kind"].string() != "record") return fail(value_error, "Evidence receipt is not a record");
  if (receipt["workflow_sha256"].string() != digest_of(receipt["workflow"])) return integrity_failure();
  return {};
}

Result<Json> Receipts::load_record(const std::string& id) const {
  if (id.size() != 2 * id_bytes || id.find_first_not_of("0123456789abcdef") != std::string::npos)
    return fail(value_error, "A receipt id is 32 lower-case hexadecimal digits");
  const Result<std::string> bytes =
      store::read_plain_file(concat(folder_, '/', id, ".json"), max_receipt_bytes);
  if (!bytes && bytes.error().kind == store::no_such_file)
    return fail(file_not_found_error, "No evidence receipt has that id");
  if (!bytes) return fail(value_error, "Evidence receipt is refused: " + bytes.error().message);
  const Json receipt = Json::parse(*bytes).value_or(Json());
  TRY(verify(receipt, id));
  return receipt;
}

}  // namespace skiff::tools::bridge
