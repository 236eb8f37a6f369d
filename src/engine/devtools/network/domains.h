#pragma once

#include <memory>

#include "engine/devtools/domain.h"

namespace skiff::devtools {

std::unique_ptr<Domain> make_audits_domain(Session& session);
std::unique_ptr<Domain> make_dom_storage_domain(Session& session);
std::unique_ptr<Domain> make_fetch_domain(Session& session);
std::unique_ptr<Domain> make_identity_overrides(Session& session);
std::unique_ptr<Domain> make_log_domain(Session& session);
std::unique_ptr<Domain> make_security_domain(Session& session);

}  // namespace skiff::devtools
