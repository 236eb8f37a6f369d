#include "host/batch/seeding.h"

#include "base/strings.h"
#include "host/batch/address.h"
#include "host/store/digest.h"

namespace skiff::batch {
namespace {

Item item_for(Entry entry, int64_t row) {
  Item item{.row = row, .fields = std::move(entry.fields)};
  if (entry.url) {
    item.url = entry.url->href();
    item.host = entry.url->hostname();
  } else {
    item.url = std::move(entry.text);
    item.problem = net::describe(entry.url.error());
  }
  return item;
}

Json array_of(const std::vector<std::string>& texts) { return Json::Array(texts.begin(), texts.end()); }

// What decides the records. The speed may change from run to run, and files may move.
Json identity_of(const Job& job, std::string input_digest) {
  Json identity = job.dump_identity;
  identity.set("the input", std::move(input_digest));
  identity.set("--script", job.script ? Json(store::sha256(job.script->text)) : Json());
  identity.set("--sitemap", array_of(job.sitemaps));
  identity.set("--depth", job.depth);
  identity.set("--follow", array_of(job.patterns));
  identity.set("--links", job.lists_links);
  return identity;
}

}  // namespace

Result<void> begin_job(const Job& job, Journal& journal, Frontier& frontier) {
  const bool is_new = !journal.is_resumed();
  if (is_new) TRY(frontier.create_tables());
  int64_t rows = 0;
  std::string digest;
  const auto on_entry = [&](Entry entry) {
    const Item item = item_for(std::move(entry), ++rows);
    digest = store::sha256(concat(digest, item.url, '\n', item.fields));
    return is_new ? frontier.add(item) : Result<void>();
  };
  for (const std::string& input : job.inputs)
    TRY(is_url_operand(input) ? on_entry({input, parse_address(input)})
                              : read_list(input, job.list, on_entry));
  if (rows == 0 && job.sitemaps.empty()) return fail("the input has no rows");

  for (const std::string& address : job.sitemaps) {
    const url::Url url = TRY(parse_address(address));
    if (is_new)
      TRY(frontier.add(
          {.url = url.href(), .host = std::string(url.hostname()), .depth = Item::first_sitemap_depth}));
  }
  TRY(journal.begin(identity_of(job, digest)));
  // The earlier run may have asked a host a moment ago.
  return is_new ? Result<void>() : frontier.recover(wall_time() + job.pace.delay);
}

}  // namespace skiff::batch
