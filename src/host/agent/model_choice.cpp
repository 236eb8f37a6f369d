#include "host/agent/model_choice.h"

#include "base/strings.h"

namespace skiff::agent {
namespace {

constexpr io::Milliseconds probe_time = 1500;

Task<std::optional<Model>> probe(ModelClient& client, const Provider& provider, const ModelWish& wish) {
  Result<Model> model = Model::of(provider, wish.model, wish.base_url);
  if (!model) co_return std::nullopt;
  const auto listed = co_await client.list_models(*model, probe_time);
  if (!listed || listed->empty()) co_return std::nullopt;
  if (wish.model.empty() && !std::ranges::contains(*listed, model->name)) model->name = listed->front();
  co_return *model;
}

}  // namespace

Task<Result<std::optional<Model>>> choose_model(ModelClient& client, ModelWish wish, Json remembered,
                                                ProviderChooser chooser) {
  const Provider* last = find_provider(remembered["provider"].string());
  const Provider* chosen = find_provider(wish.provider);
  ModelWish as_remembered = wish;
  if (wish.model.empty()) as_remembered.model = remembered["model"].string();
  if (!chosen && last && last->is_local())
    if (auto model = co_await probe(client, *last, as_remembered)) co_return model;
  if (!chosen && last && !last->is_local() && Model::of(*last, {}, wish.base_url)) chosen = last;

  std::vector<const Provider*> keyed;
  for (const Provider& provider : providers())
    if (provider.is_configured()) keyed.push_back(&provider);
  if (!chosen && keyed.size() > 1 && chooser) chosen = CO_TRY(chooser(keyed));
  if (!chosen && !keyed.empty()) chosen = keyed.front();
  if (chosen)
    co_return CO_UNWRAP(Model::of(*chosen, (chosen == last ? as_remembered : wish).model, wish.base_url));

  for (const Provider& provider : providers())
    if (provider.is_local())
      if (auto model = co_await probe(client, provider, wish)) co_return model;
  co_return std::nullopt;
}

Task<Result<void>> complete_model(ModelClient& client, Model& model) {
  if (model.name.empty() && model.provider->is_local())
    if (const auto listed = CO_TRY(client.list_models(model, probe_time)); !listed.empty())
      model.name = listed.front();
  if (!model.name.empty()) co_return {};
  co_return fail(
      concat(model.provider->name, " has no default model; name one with --model, or /model in the REPL"));
}

std::string no_model_advice() {
  std::vector<std::string_view> variables;
  for (const Provider& provider : providers())
    if (!provider.is_local() && !provider.base_url.empty())
      variables.push_back(provider.key_variables.front());
  return concat("No API key detected. Set one of ", join(variables, ", "), ", or start Ollama or llama.cpp.");
}

}  // namespace skiff::agent
