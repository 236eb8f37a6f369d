#pragma once

#include "host/agent/model/api.h"

namespace skiff::agent {

struct Provider {
  bool is_local() const { return key_variables.empty(); }
  // Empty when none is set.
  std::string key() const;
  // Whether the environment has all that it needs, and does not point to another provider.
  bool is_configured() const;

  std::string_view name;
  const Api* api;
  std::vector<std::string_view> key_variables;
  // Empty: OPENAI_BASE_URL.
  std::string_view base_url;
  std::string_view default_model;
};

// In the order in which keys are looked for.
const std::vector<Provider>& providers();
std::vector<std::string_view> provider_names();
// Null for an unknown name.
const Provider* find_provider(std::string_view name);

// Who is asked.
struct Model {
  // Fails if the key or the address is missing. The name may stay empty.
  static Result<Model> of(const Provider& provider, std::string name, std::string base_url);

  const Api& api() const { return *provider->api; }

  const Provider* provider = nullptr;
  std::string name;
  // With no slash at the end.
  std::string base_url;
  std::string key;
  // What its server's refusals have shown.
  bool takes_effort = true;
  bool takes_max_tokens = true;
};

}  // namespace skiff::agent
