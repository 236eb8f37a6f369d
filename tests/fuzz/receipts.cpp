// A receipt file, or a workflow to put into one.
#include "host/tools/bridge/receipts.h"

#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "base/strings.h"
#include "host/io/files.h"
#include "host/store/digest.h"
#include "host/tools/bridge/workflow.h"
#include "target.h"

namespace skiff::fuzz {
namespace {

using namespace tools::bridge;

const std::string id(32, 'a');

// A folder of receipts, in memory where there is room for that, since each one is synced.
class Folder {
 public:
  Folder() : path_(access("/dev/shm", W_OK) == 0 ? "/dev/shm/skiff-XXXXXX" : "/tmp/skiff-XXXXXX") {
    if (!mkdtemp(path_.data())) std::abort();
    setenv("LIGHTPANDA_RUN_DIR", path_.c_str(), 1);
    unsetenv("SKIFF_RECEIPT_KEY_FILE");
    plain = Receipts::from_environment().value();
    io::write_file(path_ + "/key", std::string(32, 'k'), io::FileAccess::OwnerOnly).value();
    setenv("SKIFF_RECEIPT_KEY_FILE", (path_ + "/key").c_str(), 1);
    sealed = Receipts::from_environment().value();
  }
  ~Folder() { std::filesystem::remove_all(path_); }

  std::string file() const { return concat(path_, '/', id, ".json"); }
  void put(std::string_view bytes) const { std::ofstream(file()) << bytes; }

  Receipts plain;
  Receipts sealed;

 private:
  std::string path_;
};

Result<void> check_receipt(const Folder& folder, const Receipts& receipts, const Json& workflow,
                           size_t place) {
  Json receipt = Receipts::begin("record");
  receipt.set("receipt_id", id).set("created_at", "2027-01-01T00:00:00Z");
  receipt.set("workflow", workflow).set("workflow_sha256", digest_of(workflow));
  unlink(folder.file().c_str());
  TRY(receipts.save(receipt));
  const std::string bytes = TRY(io::read_file(folder.file()));
  TRY(require_equal(bytes, store::canonical_json(TRY(receipts.load_record(id))), "a receipt loads as saved"));

  std::string changed = bytes;
  changed[place % changed.size()] ^= 1;
  folder.put(changed);
  const Result<Json> loaded = receipts.load_record(id);
  return loaded ? require_equal(bytes, store::canonical_json(*loaded), "a changed receipt is refused")
                : Result<void>();
}

Result<void> check(std::string_view input) {
  static const Folder folder;
  folder.put(input);
  TRY(require(!folder.sealed.load_record(id), "a receipt without the key's seal is refused"));

  // A receipt adds a level.
  const Result<Json> given = Json::parse(concat('[', input, ']'));
  if (!given) return {};
  const Json workflow = sanitise(given->at(0));
  TRY(require(sanitise(workflow) == workflow, "sanitising twice changes nothing"));
  if (const auto script = to_script(workflow))
    TRY(require(std::ranges::count(*script, '\n') == 4 + std::ssize(workflow["actions"].items()),
                "each action is one line of the script"));
  const size_t place = std::hash<std::string_view>()(input);
  return check_receipt(folder, place % 2 == 0 ? folder.plain : folder.sealed, workflow, place / 2);
}

}  // namespace

Target receipts_target() {
  return {
      check,
      {R"({"url":"https://ferry.test/?q=1","actions":[{"type":"fill","selector":"#a","value":"{{name}}"},)"
       R"({"type":"click","selector":"a\nb"},{"type":"navigate","url":"https://ferry.test/"}]})",
       R"({"url":"{{start}}","actions":[{"type":"evaluate","expression":"1"},)"
       R"({"type":"attribute","selector":"é\b","name":"href","n":[1.5,-0,1e21]}]})",
       R"({"schema":"windanvil.browser-receipt.v1","receipt_id":")" + id +
           R"(","kind":"record","receipt_sha256":"00","receipt_hmac":"00","workflow":{}})"},
      R"({{ }} {{Name}} {{start_url}} {{redacted_step_1}} $LP_ "url": "value": "text" ? # \ud800 \udc00 )"
      R"(\u2028 \u0000 "\ufffd":1, "\ud800":2, 1e999 [] {} null)"};
}

}  // namespace skiff::fuzz
