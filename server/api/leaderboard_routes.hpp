// The GET routes. docs/openapi.yaml describes them.
#pragma once

#include "server/database/store.hpp"
#include "server/http/message.hpp"
#include "server/leaderboard/hosted_boards.hpp"

namespace chicane {

nlohmann::ordered_json entry_json(const BoardEntry& entry);

/// `Monza, GT, damage full, ABS allowed, TCS banned`.
std::string describe_board(const Board& board);

// An error is the database's.
Result<HttpResponse> get_boards(const HostedBoards& hosted, Store& store,
                                const HttpRequest& request, const Viewer& viewer);
Result<HttpResponse> get_leaderboard(const HostedBoards& hosted, Store& store,
                                     const HttpRequest& request, const Viewer& viewer);
Result<HttpResponse> get_lap(const HostedBoards& hosted, Store& store, const HttpRequest& request,
                             const Viewer& viewer);
Result<HttpResponse> get_ghost(const HostedBoards& hosted, Store& store, const HttpRequest& request,
                               const Viewer& viewer);

}  // namespace chicane
