#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "host/tools/session.h"

namespace skiff::tools {

struct Image {
  std::string bytes;
  std::string type = "image/png";
};

// What a call gives an MCP client. With images and no text, there is no text block.
struct ToolResult {
  std::string text;
  std::vector<Image> images;
  Json structured;
  bool is_error = false;
};

// The tools that one session is served, with whatever they remember between calls.
class ToolSet {
 public:
  virtual ~ToolSet() = default;

  // What the server tells a model about them.
  virtual std::string_view instructions() const = 0;
  // The entries of MCP's tools/list.
  virtual Json list() const = 0;
  virtual bool has(std::string_view name) const = 0;
  virtual Task<ToolResult> call(std::string name, Json arguments) = 0;
  // The result of a call that the server is about to stop.
  virtual ToolResult cancelled(std::string_view reason) const = 0;
  // Whether the current page and the script guide are offered as resources.
  virtual bool has_resources() const { return false; }
};

// The session must outlive the set.
using ToolSetFactory = std::function<std::unique_ptr<ToolSet>(Session& session)>;

std::unique_ptr<ToolSet> make_default_set(Session& session);

}  // namespace skiff::tools
