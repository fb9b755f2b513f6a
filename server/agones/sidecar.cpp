#include "server/agones/sidecar.hpp"

#include <charconv>
#include <cstdlib>

#include "shared/base/format.hpp"
#include "shared/io/http_client.hpp"

namespace chicane {
namespace {

constexpr std::string_view sdk_media_type = "application/json";
/// Kubernetes stores no object that is larger.
constexpr std::size_t max_game_server_bytes = std::size_t{2} << 20U;

/// The sidecar answers from its memory.
FetchOptions sdk_call_options() {
  return {.max_bytes = max_game_server_bytes, .time_limit = std::chrono::seconds(2)};
}

Result<std::string> sdk_answer(const Result<Fetched>& fetched) {
  CHICANE_TRY(fetched);
  constexpr std::size_t shown_bytes = 300;
  if (fetched->status != 200) {
    return fail("{}: status {}: {}", fetched->url, fetched->status,
                printable(fetched->text().substr(0, shown_bytes)));
  }
  return std::string(fetched->text());
}

}  // namespace

Result<Sidecar> Sidecar::from_environment() {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets the environment.
  const char* given = std::getenv("AGONES_SDK_HTTP_PORT");
  const std::string_view text = given == nullptr || *given == '\0' ? "9358" : given;
  std::uint16_t port = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), port);
  if (error != std::errc() || end != text.end() || port == 0) {
    return fail("AGONES_SDK_HTTP_PORT is '{}'; expected a port from 1 to 65535", printable(text));
  }
  return Sidecar(port);
}

Sidecar::Sidecar(int port) : url_(fmt::format("http://localhost:{}", port)) {}

Result<GameServer> Sidecar::game_server() const {
  const Result<std::string> text = sdk_answer(http_get(url_ + "/gameserver", sdk_call_options()));
  return text ? within(url_, parse_game_server(*text)) : text.error();
}

Error Sidecar::watch(const std::function<void(GameServer)>& take,
                     const std::stop_token& stop) const {
  std::string unread;
  const auto take_lines = [&](std::string_view piece) -> Status {
    unread += piece;
    for (std::size_t end = unread.find('\n'); end != std::string::npos; end = unread.find('\n')) {
      Result<GameServer> server = parse_watch_event(std::string_view(unread).substr(0, end));
      CHICANE_TRY(server);
      take(*std::move(server));
      unread.erase(0, end + 1);
    }
    return unread.size() > max_game_server_bytes ? fail("a line of the watch has no end")
                                                 : Status();
  };
  const FetchOptions options{.time_limit = {}, .take_piece = take_lines, .is_cancelled = [&] {
                               return stop.stop_requested();
                             }};
  const Result<std::string> ended = sdk_answer(http_get(url_ + "/watch/gameserver", options));
  return ended ? fail("{}: the watch has ended", url_) : ended.error();
}

Status Sidecar::post(std::string_view path) const {
  const std::string body = "{}";
  CHICANE_TRY(sdk_answer(
      http_post(url_ + std::string(path), sdk_media_type, bytes_of(body), sdk_call_options())));
  return {};
}

Status Sidecar::request(GameServerState state) const {
  if (state == GameServerState::ended) {
    return post("/shutdown");
  }
  return post(state == GameServerState::ready ? "/ready" : "/allocate");
}

Status Sidecar::report_health() const {
  return post("/health");
}

std::string Sidecar::rooms_url() const {
  return fmt::format("{}/v1beta1/counters/{}", url_, rooms_counter_name);
}

Result<AgonesCounter> Sidecar::rooms() const {
  const Result<std::string> text = sdk_answer(http_get(rooms_url(), sdk_call_options()));
  return text ? within(url_, parse_agones_counter(*text)) : text.error();
}

Status Sidecar::patch_rooms(std::string_view field, std::int64_t value) const {
  const std::string body = fmt::format(R"({{"{}":"{}"}})", field, value);
  CHICANE_TRY(
      sdk_answer(http_patch(rooms_url(), sdk_media_type, bytes_of(body), sdk_call_options())));
  return {};
}

Status Sidecar::add_rooms(std::int64_t difference) const {
  return patch_rooms("countDiff", difference);
}

Status Sidecar::withdraw_rooms() const {
  return patch_rooms("capacity", 0);
}

}  // namespace chicane
