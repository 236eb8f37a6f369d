#pragma once

#include "host/agent/model/client.h"

namespace skiff::agent {

// What flags say of the model. Each may be empty.
struct ModelWish {
  std::string provider;
  std::string model;
  std::string base_url;
};

// Asks the user to pick one.
using ProviderChooser = std::function<Task<Result<const Provider*>>(std::vector<const Provider*> candidates)>;

// The wished provider, else the remembered one, else one whose key is set, else a local server; or none. With
// no chooser the first key wins. The model's name may still be empty.
Task<Result<std::optional<Model>>> choose_model(ModelClient& client, ModelWish wish, Json remembered,
                                                ProviderChooser chooser);
// Gives a nameless model the one that its local server has loaded, or fails.
Task<Result<void>> complete_model(ModelClient& client, Model& model);

// "No API key detected. ..."
std::string no_model_advice();

}  // namespace skiff::agent
