#pragma once

#include "host/tools/tool_set.h"

namespace skiff::tools::governed {

// From best to worst.
enum class Status : uint8_t { Succeeded, Failed, Blocked, AttentionRequired, Cancelled, Unknown };
enum class Effect : uint8_t { None, Applied, Partial, Unknown };

std::string_view name_of(Status status);
std::string_view name_of(Effect effect);

// What every call returns.
struct Envelope {
  // Sets the status and the reason, and the summary and next steps that go with it.
  void refuse(std::string_view reason, std::string own_summary = {});
  Json to_json() const;
  ToolResult to_result() const;

  std::string invocation;
  Status status = Status::Succeeded;
  Effect effect = Effect::None;
  std::string readiness = "not_applicable";
  // It goes into the audit log, so of the page it holds only a host and an element's name.
  std::string summary;
  Json facts = Json::object();
  Json next_steps = Json::array();
  std::vector<Image> images;
  bool is_audit_unconfirmed = false;
};

// An error for one of the reasons that envelope.cpp lists. `summary` replaces the usual one.
std::unexpected<Error> refusal(std::string_view reason, std::string summary = {});
bool is_refusal(const Error& error);

// The prefix and eight random base32 characters.
std::string make_handle(std::string_view prefix);

}  // namespace skiff::tools::governed
