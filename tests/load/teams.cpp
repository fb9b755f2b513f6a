#include "tests/load/teams.hpp"

#include <algorithm>
#include <deque>

#include "shared/base/random.hpp"
#include "shared/bots/driver/driver.hpp"
#include "shared/formats/replay/frame_codec.hpp"
#include "shared/io/network.hpp"
#include "shared/net/messages.hpp"
#include "shared/net/udp/client_connection.hpp"

namespace chicane {
namespace {

constexpr Instant input_interval =
    Instant(std::chrono::seconds(ticks_per_decision)) / ticks_per_second;
/// One message of frames that may be under way, and one input's wait for its moment.
constexpr Tick lead_ticks = 2 * frames_per_message;
/// Clients whose moments fall this close together go in one turn.
constexpr std::chrono::microseconds turn_interval{200};
/// They all have one address, and so must keep to its rate of handshakes.
constexpr std::size_t quick_dials = 120;
constexpr std::chrono::milliseconds quick_dial_interval{6};
constexpr std::chrono::milliseconds dial_interval{100};

struct Team {
  std::string room;
  std::optional<Heat> heat;  // As the driver in seat 0 is told.
  std::vector<Input> inputs;
  std::vector<Frame> frames;
};

struct Client {
  Team* team = nullptr;
  std::string name;
  ClientConnection connection;
  Instant drive_at{};
  Network::Socket socket = 0;
  message::Start start;
  std::optional<Driver> driver;
  Tick next_stamp = 0;
  bool heard = false;  // Since its last turn.
  bool done = false;
};

class Teams {
 public:
  Teams(const Address& server, const Venue& venue)
      : server_(server), venue_(venue), plan_(plan_driving(*venue.track, *venue.models.front())) {}

  void add(const std::string& room, int cars) {
    Team& team = teams_.emplace_back(Team{room});
    for (int car = 0; car < cars; ++car) {
      expected_.emplace_back(&team, std::to_string(car));
    }
  }

  Status run() {
    while (status_ && !(expected_.empty() && std::ranges::all_of(clients_, &Client::done))) {
      const Instant now = Network::now();
      if (!expected_.empty() && now >= dial_at_) {
        dial(now);
      }
      Instant wake = expected_.empty() ? never : dial_at_;
      for (Client& client : clients_) {
        if (!client.done) {
          take_turn(client, now);
          wake = std::min({wake, client.drive_at, client.connection.next_wake()});
        }
      }
      if (wake != never) {
        network_.wait_until(std::max(wake, now + turn_interval));
      }
    }
    return status_;
  }

 private:
  void dial(Instant now) {
    const auto [team, name] = expected_.front();
    expected_.pop_front();
    dial_at_ = now + (clients_.size() < quick_dials ? quick_dial_interval : dial_interval);
    const Instant phase(random_.below(static_cast<std::uint32_t>(input_interval.count())));
    Client& client = clients_.emplace_back(
        Client{team, name, ClientConnection(random_secret(), std::nullopt, now), now + phase});
    const Result<Network::Socket> socket = network_.connect(
        server_, [this, &client](const Address&, ByteView bytes) { receive(client, bytes); });
    if (socket) {
      client.socket = *socket;
    } else {
      status_ = socket.error();
      client.done = true;
    }
  }

  void take_turn(Client& client, Instant now) {
    const bool due = now >= client.drive_at;
    if (due) {
      client.drive_at += ((now - client.drive_at) / input_interval + 1) * input_interval;
      drive(client);
    }
    if (std::exchange(client.heard, false) || due || now >= client.connection.next_wake()) {
      flush(client, now);
    }
  }

  void flush(Client& client, Instant now) {
    for (const Bytes& datagram : client.connection.flush(now)) {
      network_.send(client.socket, server_, datagram);
    }
    if (const std::optional<Disconnect>& disconnect = client.connection.disconnect()) {
      status_ = disconnect->error;
    }
  }

  static void drive(Client& client) {
    const std::optional<Heat>& heat = client.team->heat;
    if (!client.driver || !heat) {
      return;
    }
    const StampedInput input{std::max(heat->tick() + lead_ticks, client.next_stamp),
                             ticks_per_decision, client.driver->drive(heat->world())};
    client.next_stamp = std::min(input.tick + ticks_per_decision, heat->tick() + 2 * lead_ticks);
    client.connection.send(
        encode_message(message::Inputs{client.start.heat, {input}, heat->tick()}),
        Delivery::unreliable);
  }

  void receive(Client& client, ByteView datagram) {
    client.heard = true;
    for (const Bytes& bytes : client.connection.receive(datagram, Network::now())) {
      const Result<Message> message = decode_message(bytes);
      const Status handled =
          message ? std::visit([&](const auto& body) { return handle(client, body); }, *message)
                  : message.error();
      status_ = handled ? status_ : handled;
    }
  }

  Status handle(Client& client, const message::Challenge& challenge) const {
    const KeyPair key = owner_.derive(client.name);
    const Bytes statement = join_statement(challenge, client.connection.binding());
    const message::Join join{.room = client.team->room,
                             .driver = {client.name, key.public_key(), true},
                             .signature = key.sign(join_purpose, statement)};
    client.connection.send(encode_message(join), Delivery::reliable);
    return {};
  }

  static Status handle(Client& client, const message::Welcome& /*welcome*/) {
    client.connection.send(encode_message(message::Ready{}), Delivery::reliable);
    return {};
  }

  Status handle(Client& client, const message::Start& start) const {
    client.start = start;
    client.driver.emplace(plan_, start.seat, start.driver_seed);
    if (start.seat == 0) {
      Result<Heat> heat = Heat::start(venue_, start.setup);
      if (!heat) {
        return heat.error();
      }
      client.team->heat = *std::move(heat);
      client.team->inputs.resize(start.setup.world.seats);
    }
    return {};
  }

  static Status handle(const Client& client, const message::Frames& frames) {
    Team& team = *client.team;
    if (client.start.seat != 0 || !team.heat) {
      return {};
    }
    if (Status decoded = decode_frames(team.inputs, frames.frames, frames_per_message, team.frames);
        !decoded) {
      return decoded;
    }
    for (const Frame& frame : team.frames) {
      team.heat->advance(frame);
      team.inputs = frame.inputs;
    }
    return team.heat->hash() == frames.hash ? Status() : fail("a hash differs from the server's");
  }

  Status handle(Client& client, const message::Goodbye& goodbye) {
    client.done = true;
    client.connection.close();
    flush(client, Network::now());
    return goodbye.reason == Farewell::shutdown ? Status() : Error{goodbye.text};
  }

  static Status handle(const Client& /*client*/, const message::Roster& /*roster*/) { return {}; }
  static Status handle(const Client& /*client*/, const message::End& /*end*/) { return {}; }

  static Status handle(const Client& /*client*/, const Message& /*other*/) {
    return fail("the clients fell behind, so this machine is too busy");
  }

  Address server_;
  Venue venue_;
  std::shared_ptr<const DrivingPlan> plan_;
  KeyPair owner_ = KeyPair::generate();
  Random random_{1};
  // The clients point at the teams, and the sockets at the clients.
  std::deque<Team> teams_;
  std::deque<Client> clients_;
  std::deque<std::pair<Team*, std::string>> expected_;
  Instant dial_at_{};
  Network network_;
  Status status_;
};

}  // namespace

Status run_teams(const Address& server, const Venue& venue, const std::vector<std::string>& rooms,
                 int cars) {
  Teams teams(server, venue);
  for (const std::string& room : rooms) {
    teams.add(room, cars);
  }
  return teams.run();
}

}  // namespace chicane
