#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/json.h"
#include "host/net/cookie.h"

// What a session knows of sites, and the files that hold it.
namespace skiff::store {

using StorageArea = std::map<std::string, std::string>;
// By serialized origin.
using LocalStorage = std::map<std::string, StorageArea>;

struct State {
  std::vector<net::Cookie> cookies;
  LocalStorage local_storage;
};

// The shape that CDP, Playwright and cookie files share. Reading also takes browser extensions' spellings.
Json cookies_to_json(const std::vector<net::Cookie>& cookies);
Result<net::Cookie> cookie_from_json(const Json& json);
Result<std::vector<net::Cookie>> cookies_from_json(const Json& list);

// Playwright's `origins`.
Json local_storage_to_json(const LocalStorage& storage);
Result<LocalStorage> local_storage_from_json(const Json& origins);

// A Playwright `storageState` file with Skiff's format version.
std::string serialize_state(const State& state);
// Reads a state file, a JSON array of cookies or a Netscape cookies.txt. Errors name the line.
Result<State> parse_state(std::string_view bytes);
Result<State> read_state_file(const std::string& path);

}  // namespace skiff::store
