// A store, and laps for it that nobody drove.
#pragma once

#include <atomic>

#include "server/database/changes.hpp"
#include "server/database/queries.hpp"
#include "shared/base/format.hpp"
#include "tests/leaderboard/databases.hpp"
#include "tests/support/must.hpp"

namespace chicane::test {

inline const Board stored_board{
    .key = {.track_id = "aa", .car_id = "bb"}, .track_name = "Ring", .car_name = "GT"};
inline constexpr PublicKey witness_key{200};

inline Store open_store(const TestDatabase& database) {
  StoreSettings settings = database.settings();
  const HostedBoards hosted{.server = {format_hex(witness_key), "league"},
                            .offers = {{stored_board}},
                            .locks = {{"north", {1}}, {"south", {2}}}};
  settings.enrolment = std::make_shared<Enrolment>(
      [fixed = std::make_shared<HostedBoards>(hosted)] { return fixed; });
  return Store(settings);
}

/// Each is entered later than the one before.
inline ProvedLap made_up_lap(const std::string& name, std::uint8_t key, Microseconds lap_us) {
  static std::atomic<std::int64_t> count = 0;
  const std::int64_t number = ++count;
  return {.board = stored_board,
          .driver = {name, {key}},
          .signer = witness_key,
          .lap = {.time_us = lap_us},
          .entered_us = number,
          .ghost_id = std::to_string(number),
          .file = {0, 255, '\\', '\'', key}};
}

inline LapReceipt add_live(Store& store, const ProvedLap& lap) {
  return must(store.transact(SqlAccess::write, add_live_lap, lap));
}

inline LapReceipt add_upload(Store& store, const ProvedLap& lap,
                             std::int64_t room_bytes = 1'000'000) {
  return must(store.transact(SqlAccess::write, add_uploaded_lap, lap, Viewer(), room_bytes));
}

inline BoardPage page_of(Store& store, PageQuery query = {}, const Viewer& viewer = {}) {
  query.board = stored_board.key;
  return must(store.transact(SqlAccess::read, read_page, query, viewer));
}

inline std::string listing(Store& store, const PageQuery& query = {}, const Viewer& viewer = {}) {
  std::string text;
  for (const BoardEntry& entry : page_of(store, query, viewer).entries) {
    text += fmt::format("{} {} {}; ", *entry.rank, entry.name, entry.lap_us);
  }
  return text;
}

inline std::optional<std::string> stored_file(Store& store, const ProvedLap& lap) {
  const auto file = must(store.transact(SqlAccess::read, find_ghost_file, lap.ghost_id, Viewer()));
  return file ? std::optional(file->bytes) : std::nullopt;
}

}  // namespace chicane::test
