#include "host/agent/model/providers.h"

#include "base/strings.h"
#include "host/io/process.h"

namespace skiff::agent {
namespace {

std::string variable(std::string_view name) {
  return std::string(trim(io::environment_variable(std::string(name)).value_or("")));
}

}  // namespace

const std::vector<Provider>& providers() {
  static const std::vector<Provider> all{
      {"anthropic", &anthropic_api, {"ANTHROPIC_API_KEY"}, "https://api.anthropic.com/v1", "claude-sonnet-5"},
      {"gemini",
       &gemini_api,
       {"GOOGLE_API_KEY", "GEMINI_API_KEY"},
       "https://generativelanguage.googleapis.com/v1beta",
       "gemini-3.6-flash"},
      {"openai", &responses_api, {"OPENAI_API_KEY"}, "https://api.openai.com/v1", "gpt-5.5"},
      {"huggingface", &chat_api, {"HF_TOKEN"}, "https://router.huggingface.co/v1", "Qwen/Qwen3.5-122B-A10B"},
      {"vercel", &chat_api, {"AI_GATEWAY_API_KEY"}, "https://ai-gateway.vercel.sh/v1", "openai/gpt-5.5"},
      {"mistral", &chat_api, {"MISTRAL_API_KEY"}, "https://api.mistral.ai/v1", "mistral-medium-3.5"},
      {"openrouter", &chat_api, {"OPENROUTER_API_KEY"}, "https://openrouter.ai/api/v1", ""},
      {"openai_compatible", &chat_api, {"OPENAI_API_KEY"}, "", ""},
      {"ollama", &ollama_api, {}, "http://localhost:11434/v1", "qwen3.5:latest"},
      {"llama_cpp", &chat_api, {}, "http://localhost:8080/v1", ""},
  };
  return all;
}

std::vector<std::string_view> provider_names() {
  std::vector<std::string_view> names;
  for (const Provider& provider : providers()) names.push_back(provider.name);
  return names;
}

const Provider* find_provider(std::string_view name) {
  const auto found = std::ranges::find(providers(), name, &Provider::name);
  return found == providers().end() ? nullptr : &*found;
}

std::string Provider::key() const {
  for (const std::string_view each : key_variables)
    if (std::string value = variable(each); !value.empty()) return value;
  return {};
}

bool Provider::is_configured() const {
  // With OPENAI_BASE_URL set, the key is that server's, and must not go to OpenAI.
  if (std::ranges::contains(key_variables, "OPENAI_API_KEY") &&
      base_url.empty() == variable("OPENAI_BASE_URL").empty())
    return false;
  return !key().empty();
}

Result<Model> Model::of(const Provider& provider, std::string name, std::string base_url) {
  if (!provider.is_local() && provider.key().empty())
    return fail(concat(provider.name, " needs ", join(provider.key_variables, " or "), ", which is not set"));
  if (base_url.empty())
    base_url = provider.base_url.empty() ? variable("OPENAI_BASE_URL") : provider.base_url;
  if (base_url.empty()) return fail(concat(provider.name, " needs OPENAI_BASE_URL or --base-url"));
  if (!url::Url::parse(base_url).value_or(url::Url()).is_http())
    return fail(concat("the base URL '", base_url, "' must start with http:// or https://"));
  while (base_url.ends_with('/')) base_url.pop_back();
  return Model{&provider, name.empty() ? std::string(provider.default_model) : std::move(name),
               std::move(base_url), provider.key()};
}

}  // namespace skiff::agent
