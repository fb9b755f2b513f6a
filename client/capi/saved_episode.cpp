#include "client/capi/saved_episode.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "schemas/saved_episode_generated.h"
#include "shared/base/flat_buffers.hpp"
#include "shared/formats/content/canonical/content_id.hpp"
#include "shared/physics/world/snapshot.hpp"

namespace chicane {
namespace {

constexpr std::size_t held_input_bytes = 8;

Error damaged_snapshot() {
  return fail("the snapshot is damaged");
}

Bytes encode_inputs(const InputLog& inputs) {
  Bytes bytes;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const auto& [input, ticks] = inputs[i];
    append_little_endian(bytes, input.steer);
    append_little_endian(bytes, input.throttle);
    append_little_endian(bytes, input.brake);
    append_little_endian(bytes, input.buttons);
    append_little_endian(bytes, ticks);
  }
  return bytes;
}

std::vector<std::uint16_t> pack_pit_requests(const InputLog& inputs) {
  std::vector<std::uint16_t> requests(inputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    requests[i] = pack(inputs[i].input.pit);
  }
  return requests;
}

Result<InputLog> decode_inputs(const LocalScene& scene, const schema::SavedEpisode& saved) {
  ByteView bytes(saved.inputs()->data(), saved.inputs()->size());
  const auto* requests = saved.pit_requests();
  if (bytes.size() % (held_input_bytes * scene.learners) != 0 ||
      (requests != nullptr) != scene.endurance.has_value() ||
      (requests != nullptr && requests->size() != bytes.size() / held_input_bytes)) {
    return damaged_snapshot();
  }
  // A record may also hold a countdown, and a last step that passes the limit.
  const Tick most_ticks = scene.record_limit_ticks + race_countdown_ticks + ticks_per_second;
  Tick all_ticks = 0;
  InputLog inputs;
  for (; !bytes.empty(); bytes = bytes.subspan(held_input_bytes)) {
    const auto index = static_cast<flatbuffers::uoffset_t>(inputs.size());
    const HeldInput held{
        .input = {.steer = from_little_endian<std::int16_t>(bytes),
                  .throttle = bytes[2],
                  .brake = bytes[3],
                  .buttons = from_little_endian<std::uint16_t>(bytes.subspan(4)),
                  .pit = unpack_pit_request(requests == nullptr ? 0 : requests->Get(index))},
        .ticks = from_little_endian<std::uint16_t>(bytes.subspan(6))};
    if (!is_valid(held.input) || held.ticks < 1 || held.ticks > ticks_per_second) {
      return damaged_snapshot();
    }
    all_ticks += inputs.size() % scene.learners == 0 ? held.ticks : 0;
    if (all_ticks > most_ticks) {
      return fail("the snapshot's episode is longer than `record_limit_s`");
    }
    inputs.push_back(held);
  }
  return inputs;
}

Result<EpisodeRecord> decode_record(const LocalScene& scene, const schema::SavedEpisode& saved) {
  std::vector<SceneTrait> traits;
  for (const schema::SavedTrait* trait : *saved.traits()) {
    traits.push_back({trait->option()->str(), trait->value()->str()});
  }
  if (const Status fits = check_fit(scene, traits); !fits) {
    return fail("the snapshot {}", fits.error().message);
  }
  Result<InputLog> inputs = decode_inputs(scene, saved);
  CHICANE_TRY(inputs);
  EpisodeRecord record{
      .start = {.seed = saved.seed(),
                .ballast_kg = {saved.ballast_kg()->begin(), saved.ballast_kg()->end()},
                .grip = saved.grip(),
                .shuffle = saved.shuffle()},
      .inputs = *std::move(inputs)};
  for (const schema::SavedPlacement* at : *saved.placements()) {
    record.start.placements.push_back(
        {at->station_m(), at->offset_m(), at->heading_rad(), at->speed_mps()});
  }
  for (const schema::SavedRemoval* removal : *saved.removals()) {
    if (removal->learner() >= scene.learners) {
      return damaged_snapshot();
    }
    record.removals.push_back({removal->learner(), removal->after_steps()});
  }
  return record;
}

}  // namespace

Result<Bytes> save_episode(const LocalWorld& world) {
  CHICANE_TRY(world.check_recorded());
  const auto& [start, inputs, removals] = world.record();
  Builder builder;
  builder.ForceDefaults(true);  // Or -0 would come back as 0.
  std::vector<flatbuffers::Offset<schema::SavedTrait>> traits;
  for (const auto& [option, value] : world.scene().traits) {
    traits.push_back(schema::CreateSavedTraitDirect(builder, option.c_str(), value.c_str()));
  }
  std::vector<flatbuffers::Offset<schema::SavedPlacement>> placements;
  placements.reserve(start.placements.size());
  for (const Placement& at : start.placements) {
    placements.push_back(schema::CreateSavedPlacement(builder, at.station_m, at.offset_m,
                                                      at.heading_rad, at.speed_mps));
  }
  std::vector<flatbuffers::Offset<schema::SavedRemoval>> saved_removals;
  saved_removals.reserve(removals.size());
  for (const Removal& removal : removals) {
    saved_removals.push_back(
        schema::CreateSavedRemoval(builder, removal.learner, removal.after_steps));
  }
  const Bytes input_bytes = encode_inputs(inputs);
  const std::vector<std::uint16_t> requests = pack_pit_requests(inputs);
  const auto root = schema::CreateSavedEpisodeDirect(
      builder, &traits, start.seed, &placements, &start.ballast_kg, start.grip, start.shuffle,
      &input_bytes, &saved_removals, state_hash(world.world().state),
      world.scene().endurance ? &requests : nullptr);
  const Bytes buffer = finish_buffer(builder, root, schema::SavedEpisodeIdentifier());
  return concatenate({buffer, content_id(buffer)});
}

Result<LocalWorld> load_episode(std::shared_ptr<const LocalScene> scene, ByteView bytes) {
  if (bytes.size() <= sizeof(ContentId) || bytes.size() >= FLATBUFFERS_MAX_BUFFER_SIZE) {
    return damaged_snapshot();
  }
  const Bytes buffer(bytes.begin(), bytes.end() - sizeof(ContentId));
  const auto* saved =
      std::ranges::equal(content_id(buffer), bytes.last(sizeof(ContentId)))
          ? verified_root<schema::SavedEpisode>(buffer, schema::SavedEpisodeIdentifier())
          : nullptr;
  if (saved == nullptr) {
    return damaged_snapshot();
  }
  const Result<EpisodeRecord> record = decode_record(*scene, *saved);
  CHICANE_TRY(record);
  LocalWorld world(std::move(scene));
  CHICANE_TRY(within("the snapshot", world.drive_again(*record)));
  if (state_hash(world.world().state) != saved->state_hash()) {
    return fail(
        "the snapshot's episode ends elsewhere when it is driven again; expected one that this "
        "release has saved");
  }
  return world;
}

}  // namespace chicane
