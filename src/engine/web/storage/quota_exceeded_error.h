#pragma once

#include "engine/web/dom/dom_exception.h"
#include "idl/quota_exceeded_error_options.h"

namespace skiff::web {

// https://webidl.spec.whatwg.org/#quotaexceedederror
class QuotaExceededError final : public DOMException {
  SKIFF_INTERFACE(QuotaExceededError);

 public:
  explicit QuotaExceededError(std::string message, const QuotaExceededErrorOptions& options = {})
      : DOMException(std::move(message), "QuotaExceededError"), options_(options) {}

  static Result<QuotaExceededError*> create(std::string message, const QuotaExceededErrorOptions& options) {
    const double quota = options.quota.value_or(0);
    if (quota < 0 || options.requested.value_or(quota) < quota)
      return fail(JsError::Range, "The quota must not be negative, nor above what was requested.");
    return js::make<QuotaExceededError>(std::move(message), options);
  }

  std::optional<double> quota() const { return options_.quota; }
  std::optional<double> requested() const { return options_.requested; }

 private:
  QuotaExceededErrorOptions options_;
};

}  // namespace skiff::web
