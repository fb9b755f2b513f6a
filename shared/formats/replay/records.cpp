#include "shared/formats/replay/records.hpp"

#include <algorithm>
#include <array>

#include "schemas/replay_generated.h"
#include "shared/base/flat_buffers.hpp"
#include "shared/formats/replay/frame_codec.hpp"
#include "shared/physics/world/endurance_codec.hpp"

namespace chicane {
namespace {

namespace stored = schema::replay;

flatbuffers::Offset<stored::Driver> write_driver(Builder& builder, const Identity& driver) {
  const auto name = builder.CreateString(driver.name);
  return stored::CreateDriver(builder, name, write_bytes(builder, driver.key), driver.bot);
}

Result<Identity> read_driver(const stored::Driver* table) {
  Identity driver;
  if (table == nullptr || !read_exactly(*table->key(), driver.key)) {
    return fail("a driver's record is malformed");
  }
  driver.name = table->name()->str();
  driver.bot = table->bot();
  CHICANE_TRY(check_name(driver.name));
  return driver;
}

flatbuffers::Offset<stored::Embedded> write_embedded(Builder& builder,
                                                     const EmbeddedContent& content) {
  const auto id = write_bytes(builder, content.id);
  return stored::CreateEmbedded(builder, id, write_bytes(builder, content.canonical));
}

bool read_embedded(const stored::Embedded* table, EmbeddedContent& content) {
  content.canonical = read_bytes(*table->canonical());
  return read_exactly(*table->id(), content.id);
}

flatbuffers::Offset<stored::RaceRules> write_rules(Builder& builder,
                                                   const std::optional<RaceSettings>& race) {
  if (!race) {
    return {};
  }
  return stored::CreateRaceRules(builder, race->laps, race->duration_ticks,
                                 static_cast<std::uint8_t>(race->kind));
}

std::optional<RaceSettings> read_rules(const stored::RaceRules* table) {
  if (table == nullptr) {
    return std::nullopt;
  }
  return RaceSettings{static_cast<SessionKind>(table->kind()), table->laps(),
                      table->duration_ticks()};
}

flatbuffers::Offset<stored::Episode> write_episode(Builder& builder, const Episode& episode) {
  std::vector<flatbuffers::Offset<stored::CarStart>> cars;
  cars.reserve(episode.cars.size());
  for (const auto& [model, at, ballast_kg] : episode.cars) {
    const stored::Placement placement(at.station_m, at.offset_m, at.heading_rad, at.speed_mps);
    cars.push_back(stored::CreateCarStart(builder, model, &placement, ballast_kg));
  }
  const auto race = write_rules(builder, episode.race);
  return stored::CreateEpisodeDirect(builder, &cars, episode.world.grip, race);
}

/// Completes a header that has its settings.
Status read_episode(const stored::Episode& table, ReplayHeader& header) {
  if (header.live || table.cars()->size() != header.settings.seats) {
    return fail("the header's episode is malformed");
  }
  header.settings.grip = table.grip();
  Episode episode{.race = read_rules(table.race()), .world = header.settings};
  for (const stored::CarStart* car : *table.cars()) {
    const stored::Placement& at = *car->placement();
    episode.cars.push_back({car->car(),
                            {at.station_m(), at.offset_m(), at.heading_rad(), at.speed_mps()},
                            car->ballast_kg()});
  }
  header.race = episode.race.value_or(open_practice);
  header.episode = std::move(episode);
  return {};
}

Status read_claim(const stored::GhostLap& table, ReplayHeader& header) {
  Result<Identity> driver = read_driver(table.driver());
  CHICANE_TRY(driver);
  if (table.lap_us() < 0 || table.lap_us() > time_at(max_race_ticks)) {
    return fail("the header's lap time is impossible");
  }
  header.ghost = {*std::move(driver), table.spawn_seed(), table.lap(), table.lap_us()};
  return {};
}

Status read_endurance(const stored::Header& table, ReplayHeader& header) {
  if (table.ghost() != nullptr) {
    return fail("it is a ghost with fuel, wear, rain or a pit lane; a time trial has none");
  }
  const Result<Endurance> endurance = decode_endurance(read_bytes(*table.endurance()));
  CHICANE_TRY(endurance);
  header.settings.endurance = *endurance;
  return {};
}

bool has_one_kind(const stored::Header& table) {
  const std::array<const void*, 3> kinds{table.race(), table.ghost(), table.episode()};
  return std::ranges::count(kinds, nullptr) == 2;
}

using StoredResumes = flatbuffers::Vector<flatbuffers::Offset<stored::Resume>>;

/// An empty list takes no bytes.
flatbuffers::Offset<StoredResumes> write_resumes(Builder& builder,
                                                 std::span<const Resume> resumes) {
  std::vector<flatbuffers::Offset<stored::Resume>> tables;
  tables.reserve(resumes.size());
  for (const Resume& resume : resumes) {
    tables.push_back(stored::CreateResumeDirect(builder, resume.tick, resume.utc.c_str()));
  }
  return tables.empty() ? flatbuffers::Offset<StoredResumes>() : builder.CreateVector(tables);
}

bool is_utc_text(std::string_view text) {
  constexpr std::string_view shape = "0000-00-00T00:00:00Z";
  return std::ranges::equal(shape, text, [](char wanted, char c) {
    return wanted == '0' ? c >= '0' && c <= '9' : c == wanted;
  });
}

Status read_resumes(const StoredResumes* tables, std::vector<Resume>& resumes) {
  resumes.clear();
  if (tables == nullptr) {
    return {};
  }
  for (const stored::Resume* table : *tables) {
    resumes.push_back({table->tick(), table->utc()->str()});
    if (resumes.back().tick > max_race_ticks || !is_utc_text(resumes.back().utc)) {
      return fail("the record of a resume is malformed");
    }
  }
  return {};
}

}  // namespace

Bytes encode_header(const ReplayHeader& header) {
  Builder builder;
  flatbuffers::Offset<stored::RaceRules> race;
  flatbuffers::Offset<stored::Episode> episode;
  if (header.episode) {
    episode = write_episode(builder, *header.episode);
  } else {
    race = write_rules(builder, header.race);
  }
  flatbuffers::Offset<stored::GhostLap> ghost;
  if (const std::optional<GhostClaim>& claim = header.ghost) {
    ghost = stored::CreateGhostLap(builder, write_driver(builder, claim->driver), claim->spawn_seed,
                                   claim->lap, claim->lap_us);
  }
  const WorldSettings& settings = header.settings;
  const auto endurance = settings.endurance
                             ? write_bytes(builder, encode_endurance(*settings.endurance))
                             : flatbuffers::Offset<ByteField>();
  return finish_buffer(builder, stored::CreateHeader(builder, settings.seats, settings.start_tick,
                                                     static_cast<std::uint8_t>(settings.damage),
                                                     settings.abs_allowed, settings.tcs_allowed,
                                                     write_bytes(builder, header.signer),
                                                     header.live, race, ghost, episode, endurance));
}

Result<ReplayHeader> decode_header(const Bytes& bytes) {
  const auto* table = verified_root<stored::Header>(bytes);
  ReplayHeader header;
  if (table == nullptr || !read_exactly(*table->signer(), header.signer) ||
      table->damage() > static_cast<std::uint8_t>(DamageMode::full) || !has_one_kind(*table)) {
    return fail("the header is malformed");
  }
  header.settings = {.seats = table->seats(),
                     .start_tick = table->start_tick(),
                     .damage = static_cast<DamageMode>(table->damage()),
                     .abs_allowed = table->abs_allowed(),
                     .tcs_allowed = table->tcs_allowed()};
  if (table->endurance() != nullptr) {
    CHICANE_TRY(read_endurance(*table, header));
  }
  header.live = table->live();
  header.race = read_rules(table->race());
  if (table->episode() != nullptr) {
    CHICANE_TRY(read_episode(*table->episode(), header));
  }
  CHICANE_TRY(header.race ? check(*header.race) : read_claim(*table->ghost(), header));
  return header;
}

Bytes encode_content(const ReplayContent& content) {
  Builder builder;
  const auto track = write_embedded(builder, content.track);
  std::vector<flatbuffers::Offset<stored::Embedded>> cars;
  cars.reserve(content.cars.size());
  for (const EmbeddedContent& car : content.cars) {
    cars.push_back(write_embedded(builder, car));
  }
  return finish_buffer(builder, stored::CreateContent(builder, track, builder.CreateVector(cars)));
}

Result<ReplayContent> decode_content(const Bytes& bytes) {
  const auto* table = verified_root<stored::Content>(bytes);
  ReplayContent content;
  if (table == nullptr || !read_embedded(table->track(), content.track)) {
    return fail("the record of the track and cars is malformed");
  }
  if (table->cars()->size() < 1 || table->cars()->size() > max_models) {
    return fail("it embeds {} cars; expected 1 to {}", table->cars()->size(), max_models);
  }
  for (const stored::Embedded* car : *table->cars()) {
    if (!read_embedded(car, content.cars.emplace_back())) {
      return fail("the record of a car is malformed");
    }
  }
  return content;
}

Bytes encode_entrant(const Identity& driver) {
  Builder builder;
  return finish_buffer(builder, write_driver(builder, driver));
}

Result<Identity> decode_entrant(const Bytes& bytes) {
  return read_driver(verified_root<stored::Driver>(bytes));
}

// A chunk's inputs are packed as changes from no input, so that it can be read without the last.
Bytes encode_chunk(Tick first_tick, std::span<const Frame> frames,
                   std::span<const std::uint64_t> checkpoints, std::span<const Resume> resumes) {
  Builder builder;
  const std::vector<Input> idle(frames.front().inputs.size());
  const auto packed = write_bytes(builder, encode_frames(idle, frames));
  const auto hashes = write_hashes(builder, checkpoints);
  const auto listed = write_resumes(builder, resumes);
  return finish_buffer(builder, stored::CreateChunk(builder, first_tick, packed, hashes, listed));
}

Status decode_chunk(const Bytes& bytes, std::uint32_t seats, Tick max_ticks, Chunk& chunk) {
  const auto* table = verified_root<stored::Chunk>(bytes);
  if (table == nullptr) {
    return fail("the chunk is malformed");
  }
  const std::vector<Input> idle(seats);
  const auto max_frames = static_cast<std::size_t>(max_ticks);
  const ByteView packed(table->frames()->data(), table->frames()->size());
  CHICANE_TRY(decode_frames(idle, packed, max_frames, chunk.frames));
  const Tick seconds = (chunk.frames.size() + checkpoint_ticks - 1) / checkpoint_ticks;
  if (seconds == 0 || table->checkpoints()->size() != seconds * sizeof(std::uint64_t)) {
    return fail("the chunk's checkpoints do not match its frames");
  }
  chunk.first_tick = table->first_tick();
  read_hashes(*table->checkpoints(), chunk.checkpoints);
  return read_resumes(table->resumes(), chunk.resumes);
}

Bytes encode_seek_point(const SeekPoint& point) {
  Builder builder;
  const auto state = write_bytes(builder, point.snapshot);
  return finish_buffer(builder, stored::CreateSeekPoint(builder, point.hash, state));
}

Result<SeekPoint> decode_seek_point(const Bytes& bytes) {
  const auto* table = verified_root<stored::SeekPoint>(bytes);
  if (table == nullptr) {
    return fail("the seek point is malformed");
  }
  return SeekPoint{table->hash(), read_bytes(*table->state())};
}

}  // namespace chicane
