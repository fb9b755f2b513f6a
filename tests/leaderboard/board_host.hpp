// A leaderboard with its routes, and real laps to give it.
#pragma once

#include <future>
#include <thread>

#include "server/api/routes.hpp"
#include "server/base/storage_budget.hpp"
#include "server/leaderboard/leaderboard.hpp"
#include "server/leaderboard/proof.hpp"
#include "server/metrics/metrics.hpp"
#include "shared/base/format.hpp"
#include "shared/crypto/member_token.hpp"
#include "tests/leaderboard/databases.hpp"
#include "tests/replay/recordings.hpp"
#include "tests/support/await_that.hpp"

namespace chicane::test {

inline constexpr std::uint8_t server_key_number = 200;

/// Each seed gives other inputs. A greater speed gives a faster lap.
inline Ghost lap_by(const std::string& name, std::uint8_t key, std::uint64_t seed,
                    float speed_mps = 11) {
  Ghost ghost =
      record_run({.pilot = {.speed_mps = speed_mps, .hand_seed = seed}, .spawn_seed = seed})
          .ghosts.front();
  ghost.claim.driver = {name, numbered_key(key).public_key()};
  return ghost;
}

/// The file of the ghost, as that driver's own.
inline Bytes signed_as(Ghost ghost, const std::string& name, std::uint8_t key) {
  ghost.claim.driver = {name, numbered_key(key).public_key()};
  return seal_ghost(ghost, {numbered_key(key)});
}

/// With a `lock`, that is its name, and it has a password.
inline RoomSettings room_on(const Scene& scene, const std::string& lock = "") {
  return {.name = lock.empty() ? "main" : lock,
          .password = lock,
          .tracks = {scene.track},
          .cars = scene.models,
          .world = scene.settings};
}

inline RoomSettings ring_room(const std::string& lock = "") {
  return room_on(ring_scene(), lock);
}

struct BoardSettings : LeaderboardSettings {
  std::vector<RoomSettings> rooms{ring_room()};
  std::vector<RoomLock> locks;
};

inline BoardSettings board_settings(const TestDatabase& database) {
  return {{.data_folder = database.folder.path(),
           .database_url = database.url,
           .server_name = "league",
           .server_key = numbered_key(server_key_number).public_key(),
           .database_timeout = patience}};
}

inline LeaderboardSettings with_new_id(LeaderboardSettings settings) {
  settings.server_id = settings.database_url.empty() ? "" : format_hex(random_secret());
  return settings;
}

struct BoardAnswer {
  int status = 0;
  Bytes body;

  nlohmann::json json() const { return nlohmann::json::parse(body); }
  std::string refusal() const { return fmt::format("{} {}", status, json().value("error", "")); }
};

struct BoardHost {
  explicit BoardHost(const BoardSettings& settings, std::uint8_t key = server_key_number)
      : signer{numbered_key(key), true},
        registry(revise_rooms({}, settings.rooms, settings.locks)),
        members(registry, {}, "admin",
                std::make_shared<KnownLocks>(format_hex(settings.server_key))),
        board(must(Leaderboard::open(with_new_id(settings), registry, budget, metrics))) {
    add_leaderboard_routes(router, *board, members);
  }

  std::future<BoardAnswer> send(HttpRequest request) {
    const auto promise = std::make_shared<std::promise<BoardAnswer>>();
    const auto reply = [promise](const HttpResponse& response) {
      promise->set_value({response.status, *response.body});
    };
    std::future<BoardAnswer> answer = promise->get_future();
    if (!passwords.empty()) {
      request.bearer_token = make_member_token(members.challenge(), passwords);
    }
    const Router::Match match = router.match(request, now += request_interval);
    if (match.refusal) {
      reply(*match.refusal);
    } else {
      match.route->handler(std::move(request), reply);
    }
    return answer;
  }

  BoardAnswer get(const std::string& path, const HttpFields& query = {}) {
    return send({.method = "GET", .path = path, .query = query}).get();
  }

  BoardAnswer post(const Bytes& file) {
    return send({.method = "POST", .path = "/api/v1/ghosts", .body = file}).get();
  }

  BoardAnswer page(HttpFields query = {}) {
    static const BoardKey ring = board_of(ring_scene()).key;
    query.insert({{"track", ring.track_id}, {"car", ring.car_id}});
    return get("/api/v1/leaderboard", query);
  }

  /// Waits until it is safe, and gives its id.
  Result<Digest> submit(const Ghost& ghost, const std::string& lock = "") const {
    const auto safe = std::make_shared<std::promise<Result<Digest>>>();
    std::future<Result<Digest>> id = safe->get_future();
    board->submit({ghost, signer, lock}, [safe](const Result<SafeLap>& made) {
      safe->set_value(made ? Result<Digest>(made->id) : made.error());
    });
    return id.get();
  }

  /// The names of the page's entries, in order.
  std::string names() {
    std::string text;
    const nlohmann::json listed = page().json().value("entries", nlohmann::json::array());
    for (const nlohmann::json& entry : listed) {
      text += fmt::format("{}{}", text.empty() ? "" : ", ", entry.value("name", ""));
    }
    return text;
  }

  void await_entries(int count) {
    await_that([&] { return page().json().value("total", 0) == count; });
  }

  Instant now{};
  Instant request_interval = std::chrono::minutes(1);
  Signer signer;
  std::vector<std::string> passwords;  // That requests prove.
  StorageBudget budget;
  RoomRegistry registry;
  MemberAuthenticator members;
  Metrics metrics;
  Router router;
  std::unique_ptr<Leaderboard> board;
};

}  // namespace chicane::test
