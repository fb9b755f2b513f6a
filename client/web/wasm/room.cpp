// A place in a room: the lockstep client, with the page as its transport.
#include <algorithm>
#include <optional>

#include "client/lockstep/websocket_client.hpp"
#include "client/web/wasm/endurance_view.hpp"
#include "client/web/wasm/timing_screen.hpp"
#include "client/web/wasm/view_call.hpp"
#include "shared/base/format.hpp"
#include "shared/crypto/secret.hpp"
#include "shared/race/time_to_go.hpp"

namespace chicane {
namespace {

struct RoomConnection {
  WebSocketClient socket;
  // As the page was last told.
  std::shared_ptr<const Track> track;
  std::optional<PitLaneSpec> pit_lane;
  message::Roster roster;

  std::uint32_t heats = 0;  // That the screen has seen.
  TimingScreen screen;
};

std::optional<RoomConnection> connection;

constexpr auto state_words = std::to_array<std::string_view>(
    {"joining", "waiting", "driving", "watching", "done", "failed"});
constexpr auto link_words =
    std::to_array<std::string_view>({"connecting", "connected", "reconnecting", "stopped"});
constexpr auto action_words = std::to_array<std::string_view>({"keep", "close", "reopen"});
constexpr auto hold_words = std::to_array<std::string_view>({"none", "drivers", "ready", "admin"});
constexpr auto speaker_words =
    std::to_array<std::string_view>({"driver", "race-control", "server"});

/// A heat stays in the picture after its end, until the next one or another track.
bool has_heat_to_show(LockstepClient& client) {
  if (client.tally().heats == 0) {
    return false;
  }
  // Each venue has cars of its own. Its track is no test, since a pit lane lays that out again.
  const auto& models = client.venue()->models;
  return std::ranges::count(models, client.heat().confirmed().world().scene.models.front()) > 0;
}

void follow_heat(LockstepClient& client) {
  const Heat& heat = client.heat().confirmed();
  const std::uint32_t heats = client.tally().heats;
  if (std::exchange(connection->heats, heats) != heats &&
      (heat.has_race() || client.heat().start().spectator)) {
    connection->screen = {};
  }
  connection->screen.observe(heat, client.owners());
}

void reply_roster(const message::Roster& roster) {
  const auto object = reply::object("roster");
  reply::text("room", roster.room);
  reply::text("mode", name_of(roster.mode));
  reply::text("session", name_of(roster.session));
  reply::flag("underWay", roster.under_way);
  reply::text("hold", hold_words[static_cast<std::size_t>(roster.hold)]);
  reply::number("spectators", roster.spectators);
  const auto lines = reply::list("lines");
  for (const RosterLine& line : roster.lines) {
    const auto row = reply::object();
    reply::text("name", line.name);
    reply::flag("bot", line.bot);
    reply::number("car", line.car);
    reply::flag("here", line.here);
    reply::flag("waiting", line.waiting);
    reply::seconds("bestLapS", line.best_lap_us);
    if (line.entry) {
      reply::number("entry", *line.entry);
    }
  }
}

void reply_chat(LockstepClient& client) {
  reply::flag("hasChat", client.has_chat());
  const auto lines = reply::list("chatLines");
  for (const ChatLine& line : client.take_chat_lines()) {
    const auto row = reply::object();
    reply::text("speaker", speaker_words[static_cast<std::size_t>(line.speaker)]);
    reply::text("name", line.name);
    reply::text("text", line.text);
  }
}

/// A pit lane comes with a heat, and changes the track's shape.
void reply_new_venue(LockstepClient& client) {
  Venue shown = *client.venue();
  std::optional<PitLaneSpec> pit_lane;
  if (has_heat_to_show(client)) {
    const World& world = client.heat().confirmed().world();
    shown.track = world.scene.track;
    pit_lane = world.endurance() != nullptr ? world.endurance()->pit_lane : std::nullopt;
  }
  const bool is_new_track =
      std::exchange(connection->track, client.venue()->track) != client.venue()->track;
  if (is_new_track) {
    connection->screen = {};
  }
  if (std::exchange(connection->pit_lane, pit_lane) != pit_lane || is_new_track) {
    reply_venue(shown);
  }
}

/// What to send, the client's state, and whatever else is new since the last call.
void reply_update(Instant now) {
  WebSocketClient& socket = connection->socket;
  LockstepClient& client = socket.lockstep();
  reply::text("link", socket.is_stalled() ? "stalled"
                                          : link_words[static_cast<std::size_t>(client.link())]);
  reply::text("state", state_words[static_cast<std::size_t>(client.state())]);
  reply::text("error", client.error().message);
  reply::number("car", client.car());
  if (client.venue()) {
    reply_new_venue(client);
  }
  if (client.roster() != connection->roster) {
    connection->roster = client.roster();
    reply_roster(connection->roster);
  }
  reply_chat(client);
  const auto outgoing = reply::list("outgoing");
  for (const Outgoing& next : client.take_outgoing(now)) {
    reply::bytes("", *next.message);
  }
}

void reply_socket_action(Instant now) {
  reply::text("socket", action_words[static_cast<std::size_t>(connection->socket.update(now))]);
}

void reply_present(ClientHeat& heat, Instant now) {
  const World& world = heat.present(now);
  if (!argument::flag("blend") || !heat.is_live()) {
    reply_blended_world(world.state.cars, world, 1);
    return;
  }
  std::vector<Pose> poses(world.state.cars.size());
  for (std::uint32_t car = 0; car < poses.size(); ++car) {
    poses[car] = heat.pose(car, now);
  }
  reply_world(world, poses, heat.drawn_tick(now));
}

void reply_pause(const ClientHeat& heat, Instant now) {
  if (const std::optional<Instant> resumes_at = heat.paused_until()) {
    const auto pause = reply::object("pause");
    if (*resumes_at != never) {
      reply::number("countdownS", std::chrono::duration<double>(*resumes_at - now).count());
    }
  }
}

/// At stepped pace a frame answers for as long as it lasted, so the race runs in about real time.
std::uint16_t ticks_of_frame() {
  const double ticks = argument::number("elapsedS") * ticks_per_second;
  return static_cast<std::uint16_t>(std::clamp(ticks + 0.5, 1.0, double{max_lead_ticks}));
}

/// The page may still be asking for the stop of the session before, and a sprint takes none.
Input input_for(const World& world) {
  Input input = input_argument();
  if (const PitRequest request = pit_request_argument();
      request.stop && world.endurance() != nullptr) {
    input.pit = request;
  }
  return input;
}

}  // namespace

CHICANE_CALL(room_open) {
  const Result<KeyPair> key = key_argument();
  CHICANE_TRY(key);
  JoinRequest request{
      .room = argument::text("room"),
      .driver = {argument::text("name"), key->public_key()},
      .sign = [key = *key](auto purpose, ByteView text) { return key.sign(purpose, text); },
      .spectator = argument::flag("spectator"),
      .car_name = argument::text("carName"),
      .waiting = true,
      .persistent = true,
      .features = {.chat = true, .pause = true, .revision = newest_physics_revision}};
  if (const std::string password = argument::text("password"); !password.empty()) {
    request.prove_password = [password](ByteView text) { return prove_password(password, text); };
  }
  connection.emplace(
      RoomConnection{{std::move(request), argument::text("origin"), time_argument("nowS")}});
  return {};
}

CHICANE_CALL(room_poll) {
  const Instant now = time_argument("nowS");
  if (argument::flag("closed")) {
    connection->socket.on_closed(now);
  }
  reply_socket_action(now);
  reply_update(now);
  return {};
}

CHICANE_CALL(room_receive) {
  const Instant now = time_argument("nowS");
  connection->socket.receive(argument::bytes("message"), now);
  if (LockstepClient& client = connection->socket.lockstep(); has_heat_to_show(client)) {
    follow_heat(client);
  }
  reply_socket_action(now);
  reply_update(now);
  return {};
}

CHICANE_CALL(room_choose) {
  LockstepClient& client = connection->socket.lockstep();
  if (const auto car = static_cast<std::uint8_t>(argument::index("car")); car != client.car()) {
    client.choose_car(car);
  }
  client.set_waiting(argument::flag("waiting"));
  reply_update(time_argument("nowS"));
  return {};
}

CHICANE_CALL(room_follow) {
  connection->socket.lockstep().follow(argument::text("driver"));
  reply_update(time_argument("nowS"));
  return {};
}

CHICANE_CALL(room_say) {
  CHICANE_TRY(connection->socket.lockstep().say(argument::text("text")));
  reply_update(time_argument("nowS"));
  return {};
}

CHICANE_CALL(room_frame) {
  const Instant now = time_argument("nowS");
  LockstepClient& client = connection->socket.lockstep();
  if (has_heat_to_show(client)) {
    const auto view = reply::object("frameView");
    ClientHeat& heat = client.heat();
    if (client.state() == ClientState::driving && heat.wants_input(now)) {
      heat.drive(input_for(heat.confirmed().world()), ticks_of_frame(), now);
    }
    if (client.is_in_heat()) {
      reply_present(heat, now);
      reply_pause(heat, now);
    } else {
      reply_blended_world(heat.confirmed().world().state.cars, heat.confirmed().world(), 1);
    }
    const bool drives = !heat.start().spectator;
    if (drives) {
      reply::number("seat", heat.start().seat);
    }
    reply::text("driver", heat.start().driver);
    if (const Heat& confirmed = heat.confirmed(); confirmed.has_race()) {
      reply::seconds("toGoS", estimate_time_to_go(confirmed.race(), confirmed.world()));
    }
    const HeatSetup& setup = heat.start().setup;
    reply::number("firstModel", setup.mode == Mode::time_trial ? setup.car : 0);
    reply::flag("realTime", heat.is_live());
    reply::number("leadS", heat.lead_ticks() / ticks_per_second);
    const bool follows_own = drives && !argument::flag("looksElsewhere");
    const std::uint32_t focus = follows_own ? heat.start().seat : argument::index("focus");
    connection->screen.reply(focus);
    reply_endurance(client.is_in_heat() ? heat.present(now) : heat.confirmed().world(),
                    heat.confirmed(), focus, pit_request_argument());
  }
  reply_update(now);
  return {};
}

CHICANE_CALL(room_tally) {
  LockstepClient& client = connection->socket.lockstep();
  const ClientTally tally = client.tally();
  const Heat& heat = client.heat().confirmed();
  reply::flag("stopped", heat.has_race() && heat.race().phase() != RacePhase::over);
  reply::text("finalHash", format_hash(tally.final_hash));
  reply::number("ticks", static_cast<double>(tally.ticks));
  reply::number("hashMismatches", static_cast<double>(tally.hash_mismatches));
  return {};
}

}  // namespace chicane
