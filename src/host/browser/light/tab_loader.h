#pragma once

#include "host/browser/browser.h"
#include "host/browser/document_transfer.h"
#include "host/browser/light/context.h"
#include "host/browser/light/network/network_inspector.h"
#include "host/net/network.h"

namespace skiff::browser {

// Loads what a tab's engine asks for, as far as that tab may have it.
class TabLoader {
 public:
  TabLoader(const Options& options, net::Network& network, Context& context, std::string tab)
      : options_(options), network_(network), context_(context), tab_(std::move(tab)) {}

  // Forgets the last one.
  void prepare_navigation();
  // Sends a navigation's request before the engine asks for it.
  void preload(const url::Url& url);

  // These take the parameters of the services in docs/channel.md.
  Task<Result<net::Response>> fetch(const Json& params, std::string body);
  // A file that the page has fetched or made itself.
  void save_download(const Json& params, std::string_view bytes);
  Result<Json> get_cookies(const Json& params) const;
  Result<Json> set_cookie(const Json& params);

  // Whether the latest navigation became a download.
  bool has_downloaded() const { return has_downloaded_; }
  const std::shared_ptr<NetworkInspector>& inspector() const { return inspector_; }
  DocumentTransfer& document() { return document_; }

 private:
  struct Preload {
    std::string url;
    io::Promise<Result<net::Response>> response;
    io::Jobs job;
  };

  Task<Result<net::Response>> request(const Json& params, std::string body);
  Result<net::Response> open_local(const url::Url& url, const Json& params);

  const Options& options_;
  net::Network& network_;
  Context& context_;
  std::string tab_;
  std::shared_ptr<NetworkInspector> inspector_ =
      std::make_shared<NetworkInspector>(context_.browser_inspector, context_.cookies);
  DocumentTransfer document_;
  std::unique_ptr<Preload> preload_;
  bool shows_local_page_ = false;
  bool has_downloaded_ = false;
};

}  // namespace skiff::browser
