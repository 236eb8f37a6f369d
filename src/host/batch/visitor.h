#pragma once

#include "host/batch/job.h"
#include "host/batch/outcome.h"
#include "host/browser/light/zygote.h"

namespace skiff::batch {

// Makes one attempt at an item. Each page has a session of its own.
class Visitor {
 public:
  // Unless the job shares one session, each page starts from `initial`.
  Visitor(const Job& job, tools::Environment& environment, store::State initial);

  // Fails only if no page could be loaded at all, as when the browser does not start.
  Task<Result<Outcome>> visit(Item item);

 private:
  Task<Outcome> visit_sitemap(const Item& item);
  Task<Result<Outcome>> visit_page(const Item& item, tools::Environment& environment);
  Task<Result<void>> read_page(const Item& item, tools::Session& session, Outcome& outcome,
                               std::optional<std::string>& need);
  Task<Result<void>> run_script(const Item& item, tools::Session& session, Outcome& outcome);
  Task<Result<std::vector<std::string>>> links_to_follow(const Item& item, driver::Tab& tab) const;
  bool matches_patterns(const url::Url& url) const;
  void scrub(Outcome& outcome) const;

  const Job& job_;
  tools::Environment& environment_;
  store::State initial_;
  browser::Zygote script_zygote_;
};

}  // namespace skiff::batch
