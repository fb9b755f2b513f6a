// A server with a config file and an admin token, and its HTTP API.
#pragma once

#include <regex>
#include <thread>

#include <doctest/doctest.h>

#include "shared/base/files.hpp"
#include "shared/io/http_client.hpp"
#include "tests/e2e/hosting.hpp"
#include "tests/support/must.hpp"

namespace chicane::test {

inline const std::string admin_token = "a-token-for-the-tests";

inline Fetched fetch(const Host& host, const std::string& path) {
  return must(http_get("http://" + host.http_address + path));
}

inline Json api(const Host& host, const std::string& path) {
  const Fetched fetched = fetch(host, "/api/v1/" + path);
  INFO(path, fetched.text());
  REQUIRE(fetched.status == 200);
  return Json::parse(fetched.body);
}

/// Asks until the answer satisfies `is_final`.
template <class Condition>
Json await_api(const Host& host, const std::string& path, Condition is_final) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  Json answer = api(host, path);
  while (!is_final(answer)) {
    REQUIRE_MESSAGE(std::chrono::steady_clock::now() < deadline, answer.dump());
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    answer = api(host, path);
  }
  return answer;
}

inline Json await_entries(const Host& host, const std::string& room, std::size_t count) {
  const Json offer = api(host, "rooms/" + room);
  return await_api(host,
                   fmt::format("leaderboard?track={}&car={}", offer["track"].value("id", ""),
                               offer["cars"][0].value("id", "")),
                   [&](const Json& board) { return board.at("entries").size() == count; })
      .at("entries");
}

inline Finished admin(const Host& host, const std::string& order, Arguments rest = {}) {
  rest.insert(rest.begin(), {"admin", order, host.http_address});
  return run("chicane", rest, {{"CHICANE_ADMIN_TOKEN", admin_token}});
}

struct League {
  Arguments configured(std::string rooms) const {
    REQUIRE(write_file(folder / "token", admin_token + "\n"));
    rooms = std::regex_replace(rooms, std::regex("RING"), ring_track());
    REQUIRE(write_file(folder / "league.toml", "admin_token_file = \"token\"\n" + rooms));
    return {"--config", (folder / "league.toml").string()};
  }

  std::string download(const Host& host, const std::string& path) const {
    const Fetched fetched = fetch(host, "/api/v1/" + path);
    REQUIRE(fetched.status == 200);
    REQUIRE(write_file(folder / "download", fetched.body));
    return (folder / "download").string();
  }

  ScratchFolder folder;
};

}  // namespace chicane::test
