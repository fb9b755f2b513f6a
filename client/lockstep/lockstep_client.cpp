#include "client/lockstep/lockstep_client.hpp"

#include <algorithm>
#include <utility>

#include "shared/base/assert.hpp"
#include "shared/formats/content/canonical/car_codec.hpp"
#include "shared/formats/content/canonical/track_codec.hpp"
#include "shared/net/room_name.hpp"

namespace chicane {
namespace {

Error out_of_turn() {
  return fail("the server sent a message out of turn");
}

Result<Venue> decode_venue(const message::Welcome& welcome) {
  Result<Track> track = within("the server's track", decode_track(welcome.track));
  CHICANE_TRY(track);
  Venue venue{.track = std::make_shared<Track>(*std::move(track))};
  for (const Bytes& bytes : welcome.cars) {
    Result<CarModel> model = within("the server's car", decode_car(bytes));
    CHICANE_TRY(model);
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

Disconnect::Cause cause_of(Farewell reason) {
  switch (reason) {
    case Farewell::finished:
    case Farewell::shutdown:
      return Disconnect::Cause::server_stopped;
    case Farewell::no_such_room:
    case Farewell::room_full:
    case Farewell::name_taken:
    case Farewell::key_in_use:
    case Farewell::silent:
    case Farewell::busy:
      return Disconnect::Cause::refused_for_now;
    default:
      return Disconnect::Cause::refused;
  }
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
  if (challenge.revision != base_physics_revision) {
    return fail("the server runs physics revision {}, and this program revision {}",
                challenge.revision, base_physics_revision);
  }
  server_id_ = challenge.server_id;
  const Bytes statement = join_statement(challenge, binding_);
  outgoing_.push_back({encode_message(message::Join{
      .room = request_.room,
      .driver = request_.driver,
      .signature = request_.sign(join_purpose, statement),
      .password_proof = request_.prove_password ? request_.prove_password(statement) : Bytes(),
      .spectator = request_.spectator,
      .features = request_.features})});
  return {};
}

Status LockstepClient::handle(const message::Welcome& welcome, Instant /*now*/) {
  if (!challenged_ || is_in_heat() || pending_heat_) {
    return out_of_turn();
  }
  Result<Venue> venue = decode_venue(welcome);
  CHICANE_TRY(venue);
  const Result<std::uint8_t> car = find_car(request_, *venue);
  CHICANE_TRY(car);
  venue_ = *std::move(venue);
  state_ = ClientState::waiting;
  reconnect_.on_joined();
  // Its car is here, so it comes back to no other room of this name.
  request_.room = RoomName{RoomName::parse(request_.room).room, server_id_}.text();
  ready_.round = welcome.round;
  ready_.car = *car;
  send_ready();
  return {};
}

void LockstepClient::send_ready() {
  if (state_ != ClientState::joining && !has_ended()) {
    ready_.waiting = request_.waiting;
    outgoing_.push_back({encode_message(ready_)});
  }
}

void LockstepClient::choose_car(std::uint8_t car) {
  if (venue_ && car < venue_->models.size()) {
    request_.car = venue_->models[car];
    ready_.car = car;
    send_ready();
  }
}

void LockstepClient::set_waiting(bool waiting) {
  if (std::exchange(request_.waiting, waiting) != waiting) {
    send_ready();
  }
}

void LockstepClient::follow(std::string driver) {
  ready_.follows = std::move(driver);
  send_ready();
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

Status LockstepClient::start_heat(const message::Start& start, Instant now) {
  CHICANE_ASSERT(state_ == ClientState::waiting && venue_.has_value());
  Result<Heat> heat = within("the server's settings", Heat::start(*venue_, start.setup));
  CHICANE_TRY(heat);
  earlier_ = tally();
  heat_.emplace(start, *std::move(heat), now);
  state_ = start.spectator ? ClientState::watching : ClientState::driving;
  return {};
}

Status LockstepClient::handle(const message::Start& start, Instant now) {
  if (state_ != ClientState::waiting || pending_heat_) {
    return out_of_turn();
  }
  if (start.under_way) {
    pending_heat_ = {start};
    return {};
  }
  return start_heat(start, now);
}

Status LockstepClient::handle(const message::Frames& frames, Instant now) {
  if (!is_in_heat()) {
    return out_of_turn();
  }
  CHICANE_TRY(within("the server's frames", heat_->confirm(frames, now)));
  if (std::optional<message::Resync> resync = heat_->take_resync()) {
    ++earlier_.hash_mismatches;
    outgoing_.push_back({encode_message(*std::move(resync))});
  }
  return {};
}

void LockstepClient::close_desync(ByteView evidence) {
  if (std::optional<Desync> desync = heat_ ? heat_->close_desync(evidence) : std::nullopt) {
    desync_ = std::move(desync);
  }
}

Status LockstepClient::handle(const message::Snapshot& snapshot, Instant now) {
  if (const std::optional<PendingHeat> pending = std::exchange(pending_heat_, {})) {
    CHICANE_TRY(start_heat(pending->start, now));
    if (pending->paused_until) {
      heat_->pause(*pending->paused_until);
    }
  }
  if (!is_in_heat()) {
    return out_of_turn();
  }
  CHICANE_TRY(within("the server's snapshot", heat_->restore(snapshot, now)));
  ++earlier_.snapshots;
  close_desync(snapshot.evidence);
  return {};
}

Status LockstepClient::handle(const message::End& /*end*/, Instant /*now*/) {
  // A spectator who moves on may leave a heat before its snapshot has come.
  if (std::exchange(pending_heat_, {})) {
    return {};
  }
  if (!is_in_heat()) {
    return out_of_turn();
  }
  close_desync({});
  const HeatSetup& setup = heat_->start().setup;
  const bool has_raced = state_ == ClientState::driving && setup.mode == Mode::race &&
                         setup.race.kind == SessionKind::race;
  state_ = has_raced && request_.leaves_after_race ? ClientState::done : ClientState::waiting;
  return {};
}

Status LockstepClient::handle(const message::Goodbye& goodbye, Instant now) {
  if (goodbye.redirect && request_.follows_redirects && state_ == ClientState::joining) {
    request_.room = goodbye.redirect->room;
    redirect_ = goodbye.redirect;
    challenged_ = false;
    outgoing_.clear();
    return {};
  }
  disconnect({cause_of(goodbye.reason), Error{goodbye.text}}, now);
  return {};
}

Status LockstepClient::handle(const message::Pause& pause, Instant now) {
  if (!request_.features.pause || (!pending_heat_ && !is_in_heat())) {
    return out_of_turn();
  }
  const Instant resumes_at = pause.countdown ? now + *pause.countdown : never;
  if (pending_heat_) {
    pending_heat_->paused_until = resumes_at;
  } else {
    heat_->pause(resumes_at);
  }
  return {};
}

Status LockstepClient::handle(const message::Chat& chat, Instant /*now*/) {
  if (!request_.features.chat || state_ == ClientState::joining) {
    return out_of_turn();
  }
  outgoing_.push_back({encode_message(chat_.receive(chat)), Delivery::unreliable});
  return {};
}

Status LockstepClient::say(std::string_view text) {
  if (has_ended() || !has_chat()) {
    return fail("the chat is not connected");
  }
  if (text.empty() || text.size() > max_chat_bytes) {
    return fail("the message has {} bytes; expected 1 to {}", text.size(), max_chat_bytes);
  }
  outgoing_.push_back({encode_message(message::Say{std::string(text)})});
  return {};
}

void LockstepClient::receive(ByteView bytes, Instant now) {
  if (!wants_connection()) {
    return;
  }
  const Result<Message> message = decode_message(bytes);
  if (!message) {
    end(fail("the server sent {}", message.error().message));
    return;
  }
  if (std::holds_alternative<message::Heartbeat>(*message)) {
    return;  // It is for the transport, which has seen it come.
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

void LockstepClient::disconnect(const Disconnect& disconnect, Instant now) {
  if (!wants_connection()) {
    return;
  }
  if (!reconnect_.on_disconnect(disconnect, heat_ ? &heat_->start() : nullptr, now)) {
    const bool is_orderly =
        disconnect.cause == Disconnect::Cause::server_stopped && state_ != ClientState::joining;
    end(is_orderly ? std::nullopt : std::optional(reconnect_.reason()));
    return;
  }
  close_desync({});
  state_ = ClientState::joining;
  challenged_ = false;
  pending_heat_.reset();
  roster_ = {};
  chat_ = {};
  outgoing_.clear();
}

ClientHeat& LockstepClient::heat() {
  CHICANE_ASSERT(heat_.has_value());
  return *heat_;
}

std::vector<Outgoing> LockstepClient::take_outgoing(Instant now) {
  if (is_in_heat()) {
    if (std::optional<message::Inputs> inputs = heat_->take_inputs(now)) {
      outgoing_.push_back({encode_message(*std::move(inputs)), Delivery::unreliable});
    }
  }
  return std::exchange(outgoing_, {});
}

Instant LockstepClient::next_wake(Instant now) const {
  if (has_ended()) {
    return never;
  }
  return is_in_heat() ? heat_->next_wake(now) : std::max(now, reconnect_.next_wake());
}

ClientTally LockstepClient::tally() const {
  if (!heat_) {
    return {};
  }
  const Heat& heat = heat_->confirmed();
  return {.heats = earlier_.heats + 1,
          .laps = heat_->start().spectator ? 0 : heat.laps_of(heat_->start().seat),
          .ticks = heat.tick(),
          .final_hash = heat.hash(),
          .inputs = earlier_.inputs + heat_->inputs(),
          .late_inputs = earlier_.late_inputs + heat_->late_inputs(),
          .hash_mismatches = earlier_.hash_mismatches,
          .snapshots = earlier_.snapshots,
          .corrections = earlier_.corrections + heat_->corrections()};
}

}  // namespace chicane
