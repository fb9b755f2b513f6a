#include "client/lockstep/lockstep_client.hpp"

#include <algorithm>
#include <utility>

#include "shared/formats/content/canonical/car_codec.hpp"
#include "shared/formats/content/canonical/track_codec.hpp"

namespace chicane {
namespace {

Error out_of_turn() {
  return fail("the server sent a message out of turn");
}

Result<Venue> decode_venue(const message::Welcome& welcome) {
  Result<Track> track = decode_track(welcome.track);
  if (!track) {
    return within("the server's track", track.error());
  }
  Venue venue{.track = std::make_shared<Track>(*std::move(track))};
  for (const Bytes& bytes : welcome.cars) {
    Result<CarModel> model = decode_car(bytes);
    if (!model) {
      return within("the server's car", model.error());
    }
    venue.models.push_back(std::make_shared<CarModel>(*std::move(model)));
  }
  return venue;
}

Result<std::uint8_t> find_car(const JoinRequest& request, const Venue& venue) {
  if (!request.car && request.car_name.empty()) {
    return 0;
  }
  std::string names;
  for (std::size_t i = 0; i < venue.models.size(); ++i) {
    const CarSpec& spec = venue.models[i]->spec();
    if (request.car ? simulated_values(spec) == simulated_values(request.car->spec())
                    : spec.name == request.car_name) {
      return static_cast<std::uint8_t>(i);
    }
    names += fmt::format("{}'{}'", i == 0 ? "" : ", ", spec.name);
  }
  return fail("the room does not have the car '{}'; it has {}",
              request.car ? request.car->spec().name : request.car_name, names);
}

}  // namespace

template <class ClientMessage>
Status LockstepClient::handle(const ClientMessage& /*message*/, Instant /*now*/) {
  return out_of_turn();
}

Status LockstepClient::handle(const message::Challenge& challenge, Instant /*now*/) {
  if (std::exchange(challenged_, true)) {
    return out_of_turn();
  }
  if (challenge.version != protocol_version) {
    return version_mismatch(challenge.version, protocol_version);
  }
  if (challenge.revision != physics_revision) {
    return fail("the server runs physics revision {}, and this program revision {}",
                challenge.revision, physics_revision);
  }
  const Bytes statement = join_statement(challenge, binding_);
  outgoing_.push_back({encode_message(message::Join{
      .room = request_.room,
      .driver = request_.driver,
      .signature = request_.sign(join_purpose, statement),
      .password_proof = request_.prove_password ? request_.prove_password(statement) : Bytes(),
      .spectator = request_.spectator})});
  return {};
}

Status LockstepClient::handle(const message::Welcome& welcome, Instant /*now*/) {
  if (!challenged_ || is_in_heat() || awaited_) {
    return out_of_turn();
  }
  Result<Venue> venue = decode_venue(welcome);
  if (!venue) {
    return venue.error();
  }
  const Result<std::uint8_t> car = find_car(request_, *venue);
  if (!car) {
    return car.error();
  }
  venue_ = *std::move(venue);
  state_ = ClientState::waiting;
  ready_ = {welcome.round, *car};
  say_ready();
  return {};
}

void LockstepClient::say_ready() {
  if (state_ != ClientState::joining && !has_ended()) {
    ready_.waiting = request_.waiting;
    outgoing_.push_back({encode_message(ready_)});
  }
}

void LockstepClient::choose_car(std::uint8_t car) {
  if (venue_ && car < venue_->models.size()) {
    request_.car = venue_->models[car];
    ready_.car = car;
    say_ready();
  }
}

void LockstepClient::set_waiting(bool waiting) {
  if (std::exchange(request_.waiting, waiting) != waiting) {
    say_ready();
  }
}

Status LockstepClient::handle(const message::Roster& roster, Instant /*now*/) {
  if (state_ == ClientState::joining) {
    return out_of_turn();
  }
  roster_ = roster;
  if (roster.under_way) {
    owners_ = owners_in(roster);
  }
  return {};
}

Status LockstepClient::take_seat(const message::Start& start, Instant now) {
  Result<Heat> heat = Heat::start(*venue_, start.setup);
  if (!heat) {
    return within("the server's settings", heat.error());
  }
  earlier_ = tally();
  seat_.emplace(start, *std::move(heat), now);
  state_ = start.spectator ? ClientState::watching : ClientState::driving;
  return {};
}

Status LockstepClient::handle(const message::Start& start, Instant now) {
  if (state_ != ClientState::waiting || awaited_) {
    return out_of_turn();
  }
  if (start.under_way) {
    awaited_ = start;
    return {};
  }
  return take_seat(start, now);
}

Status LockstepClient::handle(const message::Frames& frames, Instant now) {
  if (!is_in_heat()) {
    return out_of_turn();
  }
  if (const Status confirmed = seat_->confirm(frames, now); !confirmed) {
    return within("the server's frames", confirmed.error());
  }
  if (std::optional<message::Resync> resync = seat_->take_resync()) {
    ++earlier_.hash_mismatches;
    outgoing_.push_back({encode_message(*std::move(resync))});
  }
  return {};
}

void LockstepClient::close_desync(ByteView evidence) {
  if (std::optional<Desync> desync = seat_ ? seat_->close_desync(evidence) : std::nullopt) {
    desync_ = std::move(desync);
  }
}

Status LockstepClient::handle(const message::Snapshot& snapshot, Instant now) {
  if (const std::optional<message::Start> start = std::exchange(awaited_, {})) {
    if (Status seated = take_seat(*start, now); !seated) {
      return seated;
    }
  }
  if (!is_in_heat()) {
    return out_of_turn();
  }
  if (const Status restored = seat_->restore(snapshot, now); !restored) {
    return within("the server's snapshot", restored.error());
  }
  ++earlier_.snapshots;
  close_desync(snapshot.evidence);
  return {};
}

Status LockstepClient::handle(const message::End& /*end*/, Instant /*now*/) {
  if (!is_in_heat()) {
    return out_of_turn();
  }
  close_desync({});
  const HeatSetup& setup = seat_->start().setup;
  const bool has_raced = state_ == ClientState::driving && setup.mode == Mode::race &&
                         setup.race.kind == SessionKind::race;
  state_ = has_raced && request_.leaves_after_race ? ClientState::done : ClientState::waiting;
  return {};
}

Status LockstepClient::handle(const message::Goodbye& goodbye, Instant /*now*/) {
  const bool in_order =
      goodbye.reason == Farewell::finished || goodbye.reason == Farewell::shutdown;
  if (!in_order || state_ == ClientState::joining) {
    return Error{goodbye.text};
  }
  state_ = ClientState::done;
  return {};
}

void LockstepClient::receive(ByteView bytes, Instant now) {
  if (has_ended()) {
    return;
  }
  const Result<Message> message = decode_message(bytes);
  if (!message) {
    end(fail("the server sent {}", message.error().message));
    return;
  }
  const Status handled = std::visit([&](const auto& body) { return handle(body, now); }, *message);
  if (!handled) {
    end(handled.error());
  }
}

void LockstepClient::end(std::optional<Error> error) {
  if (!has_ended()) {
    close_desync({});
    state_ = error ? ClientState::failed : ClientState::done;
    error_ = std::move(error).value_or(Error{});
  }
}

bool LockstepClient::should_return() const {
  return state_ != ClientState::joining && !has_ended() && seat_ &&
         seat_->start().pace == Pace::realtime;
}

void LockstepClient::rejoin() {
  close_desync({});
  state_ = ClientState::joining;
  challenged_ = false;
  awaited_.reset();
  outgoing_.clear();
}

std::vector<Outgoing> LockstepClient::take_outgoing(Instant now) {
  if (is_in_heat()) {
    if (std::optional<message::Inputs> inputs = seat_->take_inputs(now)) {
      outgoing_.push_back({encode_message(*std::move(inputs)), Delivery::unreliable});
    }
  }
  return std::exchange(outgoing_, {});
}

Instant LockstepClient::next_wake(Instant now) const {
  return is_in_heat() ? seat_->next_wake(now) : never;
}

ClientTally LockstepClient::tally() const {
  if (!seat_) {
    return {};
  }
  const Heat& heat = seat_->heat();
  return {.heats = earlier_.heats + 1,
          .laps = seat_->start().spectator ? 0 : heat.laps_of(seat_->start().seat),
          .ticks = heat.tick(),
          .final_hash = heat.hash(),
          .inputs = earlier_.inputs + seat_->inputs(),
          .late_inputs = earlier_.late_inputs + seat_->late_inputs(),
          .hash_mismatches = earlier_.hash_mismatches,
          .snapshots = earlier_.snapshots,
          .corrections = earlier_.corrections + seat_->corrections()};
}

}  // namespace chicane
