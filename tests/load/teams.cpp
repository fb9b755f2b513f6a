#include "tests/load/teams.hpp"

#include <algorithm>
#include <deque>

#include "shared/base/random.hpp"
#include "shared/bots/driver/driver.hpp"
#include "shared/crypto/keys.hpp"
#include "shared/formats/replay/frame_codec.hpp"
#include "shared/io/network.hpp"
#include "shared/net/messages.hpp"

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

struct SentInput {
  Tick stamp = 0;
  Instant at{};
};

struct Client {
  Team* team = nullptr;
  std::string name;
  Links::Link link = 0;
  Instant drive_at{};
  message::Start start;
  std::optional<Driver> driver;
  Tick next_stamp = 0;
  std::deque<SentInput> unanswered;
  std::uint32_t late_inputs = 0;
  bool done = false;
};

class Teams {
 public:
  Teams(const MakeLinks& make_links, const Venue& venue, InputTally& tally)
      : venue_(venue),
        plan_(plan_driving(*venue.track, *venue.models.front())),
        tally_(&tally),
        links_(make_links(std::bind_front(&Teams::receive, this))) {}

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
        CHICANE_TRY(dial(now));
      }
      Instant wake = expected_.empty() ? now + input_interval : dial_at_;
      for (Client& client : clients_) {
        if (now >= client.drive_at) {
          client.drive_at += ((now - client.drive_at) / input_interval + 1) * input_interval;
          drive(client, now);
        }
        wake = std::min(wake, client.drive_at);
      }
      CHICANE_TRY(links_->wait_until(std::max(wake, now + turn_interval)));
    }
    return status_;
  }

 private:
  Status dial(Instant now) {
    const auto [team, name] = expected_.front();
    expected_.pop_front();
    dial_at_ = now + (clients_.size() < quick_dials ? quick_dial_interval : dial_interval);
    const Instant phase(random_.below(static_cast<std::uint32_t>(input_interval.count())));
    clients_.push_back({team, name, clients_.size(), now + phase});
    return links_->connect();
  }

  void drive(Client& client, Instant now) {
    const std::optional<Heat>& heat = client.team->heat;
    if (client.done || !client.driver || !heat) {
      return;
    }
    const StampedInput input{std::max(heat->tick() + lead_ticks, client.next_stamp),
                             ticks_per_decision, client.driver->drive(heat->world())};
    client.next_stamp = std::min(input.tick + ticks_per_decision, heat->tick() + 2 * lead_ticks);
    links_->send(client.link,
                 encode_message(message::Inputs{client.start.heat, {input}, heat->tick()}),
                 Delivery::unreliable);
    client.unanswered.push_back({input.tick, now});
    ++tally_->sent;
  }

  void count(Client& client, const InputReceipt& receipt) const {
    tally_->late += receipt.late_inputs - std::exchange(client.late_inputs, receipt.late_inputs);
    std::deque<SentInput>& unanswered = client.unanswered;
    while (!unanswered.empty() && unanswered.front().stamp < receipt.received_before) {
      tally_->round_trips_ns += (Network::now() - unanswered.front().at).count();
      ++tally_->answered;
      unanswered.pop_front();
    }
  }

  void receive(Links::Link link, ByteView bytes) {
    const Result<Message> message = decode_message(bytes);
    const auto handle_body = [&](const auto& body) { return handle(clients_[link], body); };
    const Status handled = message ? std::visit(handle_body, *message) : message.error();
    status_ = handled ? status_ : handled;
  }

  Status handle(Client& client, const message::Challenge& challenge) const {
    const KeyPair key = owner_.derive(client.name);
    const Bytes statement = join_statement(challenge, links_->binding(client.link));
    const message::Join join{.room = client.team->room,
                             .driver = {client.name, key.public_key(), true},
                             .signature = key.sign(join_purpose, statement)};
    links_->send(client.link, encode_message(join), Delivery::reliable);
    return {};
  }

  Status handle(Client& client, const message::Welcome& /*welcome*/) const {
    links_->send(client.link, encode_message(message::Ready{}), Delivery::reliable);
    return {};
  }

  Status handle(Client& client, const message::Start& start) const {
    client.start = start;
    ++tally_->drivers;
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

  Status handle(Client& client, const message::Frames& frames) const {
    count(client, frames.receipt);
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

  Status handle(Client& client, const message::Goodbye& goodbye) const {
    client.done = true;
    links_->close(client.link);
    return goodbye.reason == Farewell::shutdown ? Status() : Error{goodbye.text};
  }

  static Status handle(const Client& /*client*/, const message::Roster& /*roster*/) { return {}; }
  static Status handle(const Client& /*client*/, const message::End& /*end*/) { return {}; }

  static Status handle(const Client& /*client*/, const Message& /*other*/) {
    return fail("the clients fell behind, so this machine is too busy");
  }

  Venue venue_;
  std::shared_ptr<const DrivingPlan> plan_;
  KeyPair owner_ = KeyPair::generate();
  Random random_{1};
  // The clients point at the teams.
  std::deque<Team> teams_;
  std::deque<Client> clients_;
  std::deque<std::pair<Team*, std::string>> expected_;
  Instant dial_at_{};
  InputTally* tally_;
  std::unique_ptr<Links> links_;
  Status status_;
};

}  // namespace

Status run_teams(const MakeLinks& make_links, const Venue& venue,
                 const std::vector<std::string>& rooms, int cars, InputTally& tally) {
  Teams teams(make_links, venue, tally);
  for (const std::string& room : rooms) {
    teams.add(room, cars);
  }
  return teams.run();
}

}  // namespace chicane
