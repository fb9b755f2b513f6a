// A place in a room: the lockstep client, with the page as its transport.
#include <algorithm>
#include <optional>

#include "client/lockstep/lockstep_client.hpp"
#include "client/web/wasm/timing_screen.hpp"
#include "client/web/wasm/view_call.hpp"
#include "shared/base/format.hpp"
#include "shared/crypto/secret.hpp"

namespace chicane {
namespace {

struct RoomConnection {
  LockstepClient client;
  // As the page was last told.
  std::shared_ptr<const Track> track;
  message::Roster roster;

  std::uint32_t heats = 0;  // That the screen has seen.
  TimingScreen screen;
};

std::optional<RoomConnection> connection;

constexpr auto state_words = std::to_array<std::string_view>(
    {"joining", "waiting", "driving", "watching", "done", "failed"});
constexpr auto hold_words = std::to_array<std::string_view>({"none", "drivers", "ready", "admin"});

/// A heat stays in the picture after its end, until the next one or another track.
bool has_heat_to_show(LockstepClient& client) {
  return client.tally().heats > 0 &&
         client.seat().heat().world().scene.track == client.venue()->track;
}

bool is_under_way(const LockstepClient& client) {
  return client.state() == ClientState::driving || client.state() == ClientState::watching;
}

void follow_heat() {
  const ClientHeat& seat = connection->client.seat();
  const Heat& heat = seat.heat();
  const std::uint32_t heats = connection->client.tally().heats;
  if (std::exchange(connection->heats, heats) != heats &&
      (heat.has_race() || seat.start().spectator)) {
    connection->screen = {};
  }
  connection->screen.observe(heat, connection->client.owners());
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

/// What to send, the client's state, and whatever else is new since the last call.
void reply_news(Instant now) {
  LockstepClient& client = connection->client;
  reply::text("state", state_words[static_cast<std::size_t>(client.state())]);
  reply::text("error", client.error().message);
  reply::number("car", client.car());
  if (client.venue() && client.venue()->track != connection->track) {
    connection->track = client.venue()->track;
    connection->screen = {};
    reply_venue(*client.venue());
  }
  if (client.roster() != connection->roster) {
    connection->roster = client.roster();
    reply_roster(connection->roster);
  }
  const auto outgoing = reply::list("outgoing");
  for (const Outgoing& next : client.take_outgoing(now)) {
    reply::bytes("", *next.message);
  }
}

void reply_present(ClientHeat& seat, Instant now) {
  const World& world = seat.present(now);
  if (!argument::flag("blend") || seat.start().pace == Pace::stepped) {
    reply_blended_world(world.state.cars, world, 1);
    return;
  }
  std::vector<Pose> poses(world.state.cars.size());
  for (std::uint32_t car = 0; car < poses.size(); ++car) {
    poses[car] = seat.pose(car, now);
  }
  reply_world(world, poses, seat.drawn_tick(now));
}

/// At stepped pace a frame answers for as long as it lasted, so the race runs in about real time.
std::uint16_t ticks_of_frame() {
  const double ticks = argument::number("elapsedS") * ticks_per_second;
  return static_cast<std::uint16_t>(std::clamp(ticks + 0.5, 1.0, double{max_lead_ticks}));
}

}  // namespace

CHICANE_CALL(room_open) {
  const Result<KeyPair> key = key_argument();
  if (!key) {
    return key.error();
  }
  JoinRequest request{
      .room = argument::text("room"),
      .driver = {argument::text("name"), key->public_key()},
      .sign = [key = *key](auto purpose, ByteView text) { return key.sign(purpose, text); },
      .spectator = argument::flag("spectator"),
      .car_name = argument::text("carName"),
      .waiting = true};
  if (const std::string password = argument::text("password"); !password.empty()) {
    request.prove_password = [password](ByteView text) { return prove_password(password, text); };
  }
  connection.emplace(RoomConnection{LockstepClient(std::move(request))});
  connection->client.bind(websocket_binding(argument::text("origin")));
  return {};
}

CHICANE_CALL(room_rejoin) {
  connection->client.rejoin();
  return {};
}

CHICANE_CALL(room_receive) {
  const Instant now = time_argument("nowS");
  connection->client.receive(argument::bytes("message"), now);
  if (has_heat_to_show(connection->client)) {
    follow_heat();
  }
  reply_news(now);
  return {};
}

CHICANE_CALL(room_choose) {
  const auto car = static_cast<std::uint8_t>(argument::index("car"));
  if (car != connection->client.car()) {
    connection->client.choose_car(car);
  }
  connection->client.set_waiting(argument::flag("waiting"));
  reply_news(time_argument("nowS"));
  return {};
}

CHICANE_CALL(room_frame) {
  const Instant now = time_argument("nowS");
  LockstepClient& client = connection->client;
  if (has_heat_to_show(client)) {
    const auto sight = reply::object("frameView");
    ClientHeat& seat = client.seat();
    if (client.state() == ClientState::driving && seat.wants_input(now)) {
      seat.drive(input_argument(), ticks_of_frame(), now);
    }
    if (is_under_way(client)) {
      reply_present(seat, now);
    } else {
      reply_blended_world(seat.heat().world().state.cars, seat.heat().world(), 1);
    }
    const bool drives = !seat.start().spectator;
    if (drives) {
      reply::number("seat", seat.start().seat);
    }
    const HeatSetup& setup = seat.start().setup;
    reply::number("firstModel", setup.mode == Mode::time_trial ? setup.car : 0);
    reply::flag("realTime", seat.start().pace == Pace::realtime);
    reply::number("leadS", seat.lead_ticks() / ticks_per_second);
    connection->screen.reply(drives ? seat.start().seat : argument::index("focus"));
  }
  reply_news(now);
  return {};
}

CHICANE_CALL(room_tally) {
  const ClientTally tally = connection->client.tally();
  reply::text("finalHash", format_hash(tally.final_hash));
  reply::number("ticks", static_cast<double>(tally.ticks));
  reply::number("hashMismatches", static_cast<double>(tally.hash_mismatches));
  reply::number("rollbacks", static_cast<double>(tally.corrections.rollbacks));
  return {};
}

}  // namespace chicane
