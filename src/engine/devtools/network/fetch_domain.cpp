#include "engine/devtools/network/domains.h"
#include "engine/web/images/image_loader.h"

namespace skiff::devtools {
namespace {

// The host intercepts. The engine's part is to request the images that a pattern could match.
class FetchDomain final : public Domain {
 public:
  using Domain::Domain;
  ~FetchDomain() override { watch_images(false); }

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    if (method != "enable" && method != "disable") return std::nullopt;
    const auto covers_images = [](const Json& pattern) {
      return !pattern.contains("resourceType") || pattern["resourceType"].string() == "Image";
    };
    const Json* patterns = command.params.find("patterns");
    watch_images(method == "enable" && (!patterns || std::ranges::any_of(patterns->items(), covers_images)));
    return Outcome();
  }

 private:
  void watch_images(bool watches) {
    if (std::exchange(watches_images_, watches) != watches)
      web::ImageLoader::watching_clients += watches ? 1 : -1;
  }

  bool watches_images_ = false;
};

}  // namespace

std::unique_ptr<Domain> make_fetch_domain(Session& session) { return std::make_unique<FetchDomain>(session); }

}  // namespace skiff::devtools
