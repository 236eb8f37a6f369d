#include "engine/devtools/session.h"

namespace skiff::devtools {
namespace {

class AutofillDomain final : public Domain {
 public:
  using Domain::Domain;

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    return dispatch(method, command, {{"trigger", &AutofillDomain::refuse}});
  }

 private:
  // NOLINTNEXTLINE(readability-convert-member-functions-to-static): the table takes members
  Outcome refuse(const Command&) { return fail("Autofill is not supported: type into the fields instead"); }
};

}  // namespace

std::unique_ptr<Domain> make_autofill_domain(Session& session) {
  return std::make_unique<AutofillDomain>(session);
}

}  // namespace skiff::devtools
