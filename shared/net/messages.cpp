#include "shared/net/messages.hpp"

#include <algorithm>

#include "schemas/messages_generated.h"
#include "shared/base/flat_buffers.hpp"
#include "shared/base/utf8.hpp"
#include "shared/physics/world/endurance_codec.hpp"

namespace chicane {
namespace {

constexpr std::size_t max_goodbye_bytes = 500;
/// Holds Frames or Inputs. The allocator keeps blocks this small at hand, unlike the default's.
constexpr std::size_t usual_message_bytes = 512;

static_assert(static_cast<int>(wire::Pace::MAX) == static_cast<int>(Pace::stepped));
static_assert(static_cast<int>(wire::Mode::MAX) == static_cast<int>(Mode::time_trial));
static_assert(static_cast<int>(wire::Damage::MAX) == static_cast<int>(DamageMode::full));
static_assert(static_cast<int>(wire::Farewell::MAX) == static_cast<int>(Farewell::other));
static_assert(static_cast<int>(wire::Session::MAX) == static_cast<int>(SessionKind::race));
static_assert(static_cast<int>(wire::Speaker::MAX) == static_cast<int>(Speaker::server));
static_assert(static_cast<int>(wire::Hold::MAX) == static_cast<int>(Hold::admin));

flatbuffers::Offset<flatbuffers::String> write_if_any(Builder& out, const std::string& text) {
  return text.empty() ? 0 : out.CreateString(text);
}

// Vectors and strings are made before the calls that take them, because the order in which
// arguments are evaluated would otherwise decide the bytes.

auto write(Builder& out, const message::Challenge& challenge) {
  const auto key = write_bytes(out, challenge.server_key);
  const auto nonce = write_bytes(out, challenge.nonce);
  const auto id = challenge.server_id.empty() ? 0 : out.CreateString(challenge.server_id);
  return wire::CreateChallenge(out, challenge.version, challenge.revision, key, nonce, id);
}

auto write(Builder& out, const message::Join& join) {
  const auto room = out.CreateString(join.room);
  const auto name = out.CreateString(join.driver.name);
  const auto key = write_bytes(out, join.driver.key);
  const auto signature = write_bytes(out, join.signature);
  const auto proof = write_bytes(out, join.password_proof);
  return wire::CreateJoin(out, join.version, room, name, key, signature, proof, join.driver.bot,
                          join.spectator, join.features.chat, join.features.pause,
                          join.features.heartbeat, join.features.revision);
}

auto write(Builder& out, const message::Welcome& welcome) {
  const auto track = write_bytes(out, welcome.track);
  std::vector<flatbuffers::Offset<wire::Car>> cars;
  cars.reserve(welcome.cars.size());
  for (const Bytes& car : welcome.cars) {
    cars.push_back(wire::CreateCar(out, write_bytes(out, car)));
  }
  return wire::CreateWelcome(out, welcome.round, track, out.CreateVector(cars));
}

auto write(Builder& out, const message::Ready& ready) {
  const auto follows = write_if_any(out, ready.follows);
  return wire::CreateReady(out, ready.round, ready.car, ready.waiting, follows);
}

auto write(Builder& out, const message::Roster& roster) {
  std::vector<flatbuffers::Offset<wire::RosterLine>> lines;
  lines.reserve(roster.lines.size());
  for (const RosterLine& line : roster.lines) {
    const auto entry = line.entry ? static_cast<std::int16_t>(*line.entry) : std::int16_t{-1};
    const auto seat = line.seat ? static_cast<std::int8_t>(*line.seat) : std::int8_t{-1};
    const auto first_entry =
        line.owner ? static_cast<std::int16_t>(line.owner->first_entry) : std::int16_t{-1};
    const EntryOwner owner = line.owner.value_or(EntryOwner());
    lines.push_back(wire::CreateRosterLine(
        out, out.CreateString(line.name), line.bot, line.car, entry, seat, line.here, line.waiting,
        line.best_lap_us.value_or(0), first_entry, owner.penalty_us, owner.sanction.penalty_us,
        owner.sanction.disqualified));
  }
  const auto room = out.CreateString(roster.room);
  return wire::CreateRoster(out, room, static_cast<wire::Mode>(roster.mode),
                            static_cast<wire::Session>(roster.session), roster.under_way,
                            static_cast<wire::Hold>(roster.hold), roster.spectators,
                            out.CreateVector(lines));
}

auto write(Builder& out, const message::Start& start) {
  const HeatSetup& setup = start.setup;
  const auto driver = write_if_any(out, start.driver);
  const auto endurance = setup.world.endurance
                             ? write_bytes(out, encode_endurance(*setup.world.endurance))
                             : flatbuffers::Offset<ByteField>();
  return wire::CreateStart(
      out, start.heat, start.seat, static_cast<wire::Pace>(start.pace), start.driver_seed,
      static_cast<wire::Mode>(setup.mode), static_cast<wire::Session>(setup.race.kind),
      setup.race.laps, setup.race.duration_ticks, setup.spawn_seed, setup.car, setup.world.seats,
      setup.world.start_tick, static_cast<wire::Damage>(setup.world.damage),
      setup.world.abs_allowed, setup.world.tcs_allowed, start.spectator, start.under_way, driver,
      setup.world.revision, endurance);
}

flatbuffers::Offset<flatbuffers::Vector<std::uint16_t>> write_pit_requests(
    Builder& out, std::span<const StampedInput> inputs) {
  const auto packed = [](const StampedInput& stamped) { return pack(stamped.input.pit); };
  if (std::ranges::none_of(inputs, packed)) {
    return {};
  }
  std::vector<std::uint16_t> requests(inputs.size());
  std::ranges::transform(inputs, requests.begin(), packed);
  return out.CreateVector(requests);
}

auto write(Builder& out, const message::Inputs& inputs) {
  std::vector<wire::StampedInput> stamped;
  stamped.reserve(inputs.inputs.size());
  for (const auto& [tick, ticks, input] : inputs.inputs) {
    stamped.emplace_back(tick, ticks, input.steer, input.throttle, input.brake, input.buttons);
  }
  const auto requests = write_pit_requests(out, inputs.inputs);
  return wire::CreateInputs(out, inputs.heat, out.CreateVectorOfStructs(stamped), inputs.confirmed,
                            requests);
}

auto write(Builder& out, const message::Frames& frames) {
  const InputReceipt& receipt = frames.receipt;
  return wire::CreateFrames(out, write_bytes(out, frames.frames), frames.hash,
                            receipt.received_before, receipt.margin_ticks, receipt.late_inputs);
}

auto write(Builder& out, const message::Resync& resync) {
  return wire::CreateResync(out, resync.heat, resync.agreed, write_hashes(out, resync.hashes));
}

auto write(Builder& out, const message::Snapshot& snapshot) {
  const auto world = write_bytes(out, snapshot.heat.world);
  const auto rules = write_bytes(out, snapshot.heat.rules);
  const auto inputs = write_bytes(out, snapshot.inputs);
  const auto evidence = write_bytes(out, snapshot.evidence);
  return wire::CreateSnapshot(out, world, rules, snapshot.heat.hash, inputs, evidence);
}

auto write(Builder& out, const message::End& /*end*/) {
  return wire::CreateEnd(out);
}

auto write(Builder& out, const message::Goodbye& goodbye) {
  flatbuffers::Offset<wire::Redirect> redirect;
  if (goodbye.redirect) {
    const auto address = out.CreateString(goodbye.redirect->address);
    const auto room = out.CreateString(goodbye.redirect->room);
    const auto key = write_bytes(out, goodbye.redirect->server_key);
    redirect = wire::CreateRedirect(out, address, room, key);
  }
  return wire::CreateGoodbye(out, static_cast<wire::Farewell>(goodbye.reason),
                             out.CreateString(goodbye.text), redirect);
}

auto write(Builder& out, const message::Pause& pause) {
  return wire::CreatePause(out, pause.countdown ? static_cast<int>(pause.countdown->count()) : -1);
}

auto write(Builder& out, const message::Chat& chat) {
  std::vector<flatbuffers::Offset<wire::ChatLine>> lines;
  lines.reserve(chat.lines.size());
  for (const ChatLine& line : chat.lines) {
    const auto name = out.CreateString(line.name);
    const auto text = out.CreateString(line.text);
    lines.push_back(
        wire::CreateChatLine(out, static_cast<wire::Speaker>(line.speaker), name, text));
  }
  return wire::CreateChat(out, chat.first, out.CreateVector(lines));
}

auto write(Builder& out, const message::ChatReceipt& receipt) {
  return wire::CreateChatReceipt(out, receipt.next);
}

auto write(Builder& out, const message::Say& say) {
  return wire::CreateSay(out, out.CreateString(say.text));
}

auto write(Builder& out, const message::Heartbeat& /*heartbeat*/) {
  return wire::CreateHeartbeat(out);
}

Result<Message> read(const wire::Challenge& in) {
  message::Challenge challenge{.version = in.version(), .revision = in.physics_revision()};
  if (!read_exactly(*in.server_key(), challenge.server_key) ||
      !read_exactly(*in.nonce(), challenge.nonce)) {
    return fail("a Challenge whose key or nonce has the wrong length");
  }
  challenge.server_id = flatbuffers::GetString(in.server_id());
  if (challenge.server_id.size() > max_name_bytes) {
    return fail("a Challenge with too long an id; expected at most {} bytes", max_name_bytes);
  }
  return Message(std::move(challenge));
}

Result<Message> read(const wire::Join& in) {
  message::Join join{
      .version = in.version(),
      .room = in.room()->str(),
      .driver = {.name = in.name()->str(), .bot = in.bot()},
      .spectator = in.spectator(),
      .features = {in.takes_chat(), in.takes_pause(), in.takes_heartbeat(), in.physics_revision()}};
  if (!read_exactly(*in.key(), join.driver.key) || !read_exactly(*in.signature(), join.signature)) {
    return fail("a Join whose key or signature has the wrong length");
  }
  join.password_proof = read_bytes(*in.password_proof());
  return Message(std::move(join));
}

Result<Message> read(const wire::Welcome& in) {
  if (in.cars()->size() < 1 || in.cars()->size() > max_models) {
    return fail("a Welcome with {} cars; expected 1 to {}", in.cars()->size(), max_models);
  }
  message::Welcome welcome{.round = in.round(), .track = read_bytes(*in.track())};
  for (const wire::Car* car : *in.cars()) {
    welcome.cars.push_back(read_bytes(*car->canonical()));
  }
  return Message(std::move(welcome));
}

Result<Message> read(const wire::Ready& in) {
  return Message(
      message::Ready{in.round(), in.car(), in.waiting(), flatbuffers::GetString(in.follows())});
}

/// A number below `least` stands for none.
template <class Value, class Stored>
std::optional<Value> at_least(Stored least, Stored stored) {
  return stored >= least ? std::optional(static_cast<Value>(stored)) : std::nullopt;
}

bool is_penalty_in_range(Microseconds penalty_us) {
  return penalty_us >= -time_at(max_race_ticks) && penalty_us <= time_at(max_race_ticks);
}

Result<Message> read(const wire::Roster& in) {
  if (in.mode() > wire::Mode::MAX || in.session() > wire::Session::MAX ||
      in.hold() > wire::Hold::MAX || in.lines()->size() > max_roster_lines) {
    return fail("a Roster with an unknown mode, session or hold, or too many lines");
  }
  message::Roster roster{
      in.room()->str(), static_cast<Mode>(in.mode()), static_cast<SessionKind>(in.session()),
      in.under_way(),   static_cast<Hold>(in.hold()), in.spectators()};
  for (const wire::RosterLine* line : *in.lines()) {
    if (line->name()->size() > max_name_bytes || line->seat() >= static_cast<int>(max_seats) ||
        line->car() >= max_models || !is_penalty_in_range(line->penalty_us()) ||
        !is_penalty_in_range(line->sanction_us())) {
      return fail("a Roster with a name, a seat, a car or a penalty out of range");
    }
    roster.lines.push_back({line->name()->str(), line->bot(), line->car(),
                            at_least<std::uint32_t, int>(0, line->entry()),
                            at_least<std::uint32_t, int>(0, line->seat()), line->here(),
                            line->waiting(),
                            at_least<Microseconds, std::int64_t>(1, line->best_lap_us())});
    if (const auto first_entry = at_least<std::uint32_t, int>(0, line->first_entry())) {
      roster.lines.back().owner = {
          *first_entry, line->penalty_us(), {line->sanction_us(), line->disqualified()}};
    }
  }
  return Message(std::move(roster));
}

Result<Message> read(const wire::Start& in) {
  if (in.pace() > wire::Pace::MAX || in.mode() > wire::Mode::MAX ||
      in.session() > wire::Session::MAX || in.damage() > wire::Damage::MAX) {
    return fail("a Start with an unknown pace, mode, session or kind of damage");
  }
  if (in.seat() >= in.seats()) {
    return fail("a Start for seat {} of {}", in.seat(), in.seats());
  }
  WorldSettings world{.seats = in.seats(),
                      .start_tick = in.start_tick(),
                      .damage = static_cast<DamageMode>(in.damage()),
                      .abs_allowed = in.abs_allowed(),
                      .tcs_allowed = in.tcs_allowed(),
                      .revision = in.physics_revision()};
  if (in.endurance() != nullptr) {
    const Result<Endurance> endurance = decode_endurance(read_bytes(*in.endurance()));
    CHICANE_TRY(within("a Start", endurance));
    world.endurance = *endurance;
  }
  const RaceSettings race{.kind = static_cast<SessionKind>(in.session()),
                          .laps = in.laps(),
                          .duration_ticks = in.duration_ticks()};
  const HeatSetup setup{static_cast<Mode>(in.mode()), race, in.spawn_seed(), in.car(), world};
  return Message(message::Start{in.heat(), in.seat(), static_cast<Pace>(in.pace()),
                                in.driver_seed(), setup, in.spectator(), in.under_way(),
                                flatbuffers::GetString(in.driver())});
}

Result<Message> read(const wire::Inputs& in) {
  const auto& stamps = *in.inputs();
  if (stamps.size() > max_inputs_per_message) {
    return fail("{} inputs at once; expected at most {}", stamps.size(), max_inputs_per_message);
  }
  const auto* requests = in.pit_requests();
  if (requests != nullptr && requests->size() != stamps.size()) {
    return fail("{} pit requests for {} inputs", requests->size(), stamps.size());
  }
  message::Inputs inputs{.heat = in.heat(), .confirmed = in.confirmed()};
  inputs.inputs.reserve(stamps.size());
  for (flatbuffers::uoffset_t i = 0; i < stamps.size(); ++i) {
    // Copied out, because the verifier does not check the alignment of a vector's structs.
    wire::StampedInput stamp;
    std::copy_n(stamps.Data() + i * sizeof stamp, sizeof stamp,
                reinterpret_cast<std::uint8_t*>(&stamp));
    const Input input{stamp.steer(), stamp.throttle(), stamp.brake(), stamp.buttons(),
                      requests == nullptr ? PitRequest() : unpack_pit_request(requests->Get(i))};
    if (!is_valid(input) || stamp.ticks() < 1 || stamp.ticks() > max_lead_ticks) {
      return fail("the input for tick {} is out of range", stamp.tick());
    }
    inputs.inputs.push_back({stamp.tick(), stamp.ticks(), input});
  }
  return Message(std::move(inputs));
}

Result<Message> read(const wire::Frames& in) {
  const InputReceipt receipt{in.received_before(), in.margin_ticks(), in.late_inputs()};
  return Message(message::Frames{read_bytes(*in.frames()), in.hash(), receipt});
}

Result<Message> read(const wire::Resync& in) {
  constexpr std::size_t hash_bytes = sizeof(std::uint64_t);
  const ByteField& hashes = *in.hashes();
  if (hashes.size() % hash_bytes != 0 || hashes.size() > frames_per_message * hash_bytes) {
    return fail("a Resync with {} bytes of hashes; expected up to {} hashes", hashes.size(),
                frames_per_message);
  }
  message::Resync resync{in.heat(), in.agreed()};
  read_hashes(hashes, resync.hashes);
  return Message(std::move(resync));
}

Result<Message> read(const wire::Snapshot& in) {
  return Message(message::Snapshot{{read_bytes(*in.world()), read_bytes(*in.rules()), in.hash()},
                                   read_bytes(*in.inputs()),
                                   read_bytes(*in.evidence())});
}

Result<Message> read(const wire::Goodbye& in) {
  const wire::Farewell reason = std::min(in.reason(), wire::Farewell::other);
  const std::string_view text = clipped(in.text()->string_view(), max_goodbye_bytes);
  message::Goodbye goodbye{static_cast<Farewell>(reason), std::string(text)};
  if (const wire::Redirect* to = in.redirect()) {
    message::Redirect redirect{to->address()->str(), to->room()->str()};
    if (!read_exactly(*to->server_key(), redirect.server_key) ||
        redirect.address.size() > max_goodbye_bytes || redirect.room.size() > max_name_bytes) {
      return fail("a Goodbye whose address, room or key has the wrong length");
    }
    goodbye.redirect = std::move(redirect);
  }
  return Message(std::move(goodbye));
}

Result<Message> read(const wire::Chat& in) {
  if (in.lines()->size() > max_chat_lines_per_message) {
    return fail("a Chat with too many lines; expected at most {}", max_chat_lines_per_message);
  }
  message::Chat chat{in.first()};
  for (const wire::ChatLine* line : *in.lines()) {
    chat.lines.push_back({static_cast<Speaker>(std::min(line->speaker(), wire::Speaker::server)),
                          std::string(clipped(line->name()->string_view(), max_name_bytes)),
                          std::string(clipped(line->text()->string_view(), max_chat_bytes))});
  }
  return Message(std::move(chat));
}

Result<Message> read(const wire::Message& in) {
  switch (in.body() == nullptr ? wire::Body::NONE : in.body_type()) {
    case wire::Body::Challenge:
      return read(*in.body_as_Challenge());
    case wire::Body::Join:
      return read(*in.body_as_Join());
    case wire::Body::Welcome:
      return read(*in.body_as_Welcome());
    case wire::Body::Ready:
      return read(*in.body_as_Ready());
    case wire::Body::Roster:
      return read(*in.body_as_Roster());
    case wire::Body::Start:
      return read(*in.body_as_Start());
    case wire::Body::Inputs:
      return read(*in.body_as_Inputs());
    case wire::Body::Frames:
      return read(*in.body_as_Frames());
    case wire::Body::Resync:
      return read(*in.body_as_Resync());
    case wire::Body::Snapshot:
      return read(*in.body_as_Snapshot());
    case wire::Body::End:
      return Message(message::End{});
    case wire::Body::Goodbye:
      return read(*in.body_as_Goodbye());
    case wire::Body::Pause:
      return Message(message::Pause{
          at_least<std::chrono::milliseconds, int>(0, in.body_as_Pause()->countdown_ms())});
    case wire::Body::Chat:
      return read(*in.body_as_Chat());
    case wire::Body::ChatReceipt:
      return Message(message::ChatReceipt{in.body_as_ChatReceipt()->next()});
    case wire::Body::Say:
      return Message(message::Say{in.body_as_Say()->text()->str()});
    case wire::Body::Heartbeat:
      return Message(message::Heartbeat{});
    case wire::Body::NONE:
      break;
  }
  return fail("a message of an unknown kind");
}

}  // namespace

SharedBytes encode_message(const Message& message) {
  Builder out(usual_message_bytes);
  const auto wrap = [&]<class Table>(flatbuffers::Offset<Table> body) {
    return wire::CreateMessage(out, wire::BodyTraits<Table>::enum_value, body.Union());
  };
  const auto root = std::visit([&](const auto& body) { return wrap(write(out, body)); }, message);
  return std::make_shared<Bytes>(finish_buffer(out, root));
}

Result<Message> decode_message(ByteView bytes) {
  if (bytes.size() > max_server_message_bytes) {
    return fail("a message of {} bytes; expected at most {}", bytes.size(),
                max_server_message_bytes);
  }
  const Bytes aligned(bytes.begin(), bytes.end());
  const auto* root = verified_root<wire::Message>(aligned);
  return root == nullptr ? fail("a damaged message") : read(*root);
}

std::vector<EntryOwner> owners_in(const message::Roster& roster) {
  std::vector<EntryOwner> owners;
  for (const RosterLine& line : roster.lines) {
    if (line.entry && line.owner) {
      while (owners.size() <= *line.entry) {
        owners.push_back({static_cast<std::uint32_t>(owners.size())});
      }
      owners[*line.entry] = *line.owner;
    }
  }
  return owners;
}

Bytes join_statement(const message::Challenge& challenge, ByteView binding) {
  return concatenate({challenge.server_key, challenge.nonce, binding});
}

Bytes websocket_binding(std::string_view page_origin) {
  return concatenate({bytes_of("websocket"), bytes_of(page_origin)});
}

}  // namespace chicane
