#include "shared/formats/content/canonical/track_codec.hpp"

#include <string_view>
#include <type_traits>
#include <utility>

#include "schemas/track_generated.h"
#include "shared/base/flat_buffers.hpp"
#include "shared/base/format.hpp"

namespace chicane {
namespace {

constexpr std::uint16_t track_format_version = 1;

/// Keeps a track's id apart from that of anything else with the same bytes.
constexpr std::string_view track_id_prefix = "chicane track 1\n";

/// Farther than any map projection reaches.
constexpr double max_origin_m = 1e9;

template <class Field>
using Step = std::make_signed_t<Field>;

template <class Record, class Field>
auto write_column(Builder& builder, const std::vector<Record>& records, Field Record::* field) {
  std::vector<Step<Field>> steps;
  steps.reserve(records.size());
  std::uint32_t last = 0;
  for (const Record& record : records) {
    const auto value = static_cast<std::uint32_t>(record.*field);
    steps.push_back(static_cast<Step<Field>>(value - last));
    last = value;
  }
  return builder.CreateVector(steps);
}

/// False if the column's length is not that of `records`.
template <class Record, class Field>
bool read_column(const flatbuffers::Vector<Step<Field>>* steps, std::vector<Record>& records,
                 Field Record::* field) {
  if (steps->size() != records.size()) {
    return false;
  }
  using Bits = std::make_unsigned_t<Field>;
  Bits value = 0;
  for (flatbuffers::uoffset_t i = 0; i < steps->size(); ++i) {
    value = static_cast<Bits>(value + static_cast<Bits>(steps->Get(i)));
    records[i].*field = static_cast<Field>(value);
  }
  return true;
}

auto write_side(Builder& builder, const std::vector<TrackNode>& nodes, NodeSide TrackNode::* side) {
  std::vector<NodeSide> sides;
  sides.reserve(nodes.size());
  for (const TrackNode& node : nodes) {
    sides.push_back(node.*side);
  }
  const auto road = write_column(builder, sides, &NodeSide::road);
  const auto kerb = write_column(builder, sides, &NodeSide::kerb);
  const auto barrier = write_column(builder, sides, &NodeSide::barrier);
  const auto run_off = write_column(builder, sides, &NodeSide::run_off);
  return schema::CreateTrackSide(builder, road, kerb, barrier, run_off);
}

bool read_side(const schema::TrackSide& stored, std::vector<TrackNode>& nodes,
               NodeSide TrackNode::* side) {
  std::vector<NodeSide> sides(nodes.size());
  const bool whole = read_column(stored.road(), sides, &NodeSide::road) &&
                     read_column(stored.kerb(), sides, &NodeSide::kerb) &&
                     read_column(stored.barrier(), sides, &NodeSide::barrier) &&
                     read_column(stored.run_off(), sides, &NodeSide::run_off);
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    nodes[i].*side = sides[i];
  }
  return whole;
}

bool read_nodes(const schema::Track& stored, std::vector<TrackNode>& nodes) {
  nodes.resize(stored.x()->size());
  return read_column(stored.x(), nodes, &TrackNode::x) &&
         read_column(stored.y(), nodes, &TrackNode::y) &&
         read_column(stored.z(), nodes, &TrackNode::z) &&
         read_column(stored.bank(), nodes, &TrackNode::bank) &&
         read_column(stored.roughness(), nodes, &TrackNode::roughness) &&
         read_column(stored.surface(), nodes, &TrackNode::surface) &&
         read_side(*stored.left(), nodes, &TrackNode::left) &&
         read_side(*stored.right(), nodes, &TrackNode::right);
}

/// False for a NaN too.
bool is_origin(const Position& place_m) {
  return abs(place_m.x) <= max_origin_m && abs(place_m.y) <= max_origin_m &&
         abs(place_m.z) <= max_origin_m;
}

Result<TrackSpec> read_spec(const schema::Track& stored) {
  TrackSpec spec;
  spec.name = stored.name()->str();
  if (spec.name.size() > max_track_name_bytes || printable(spec.name) != spec.name) {
    return fail("the track's name is not printable text of at most {} bytes", max_track_name_bytes);
  }
  spec.origin_m = {stored.origin()->x_m(), stored.origin()->y_m(), stored.origin()->z_m()};
  if (!is_origin(spec.origin_m)) {
    return fail("the track's origin is out of range; expected at most {:.0f} m", max_origin_m);
  }
  if (stored.surfaces()->size() != surface_count || !read_nodes(stored, spec.nodes)) {
    return fail("the track is damaged: a list has the wrong length");
  }
  for (flatbuffers::uoffset_t i = 0; i < surface_count; ++i) {
    spec.surfaces[i] = {stored.surfaces()->Get(i)->grip(), stored.surfaces()->Get(i)->drag()};
  }
  if (const schema::TrackPitLane* lane = stored.pit_lane()) {
    spec.placed_pit_lane = {lane->on_left(), lane->entry_m(), lane->exit_m(), lane->limit_kph()};
  }
  return spec;
}

void append_side(Bytes& out, const NodeSide& side) {
  append_little_endian(out, side.road);
  append_little_endian(out, side.kerb);
  append_little_endian(out, side.barrier);
  append_little_endian(out, side.run_off);
}

}  // namespace

Bytes encode_track(const TrackSpec& spec) {
  Builder builder;
  const auto name = builder.CreateString(spec.name);
  const schema::TrackOrigin origin(spec.origin_m.x, spec.origin_m.y, spec.origin_m.z);
  std::vector<schema::TrackSurface> surface_list;
  surface_list.reserve(surface_count);
  for (const SurfaceSpec& surface : spec.surfaces) {
    surface_list.emplace_back(surface.grip, surface.drag);
  }
  const auto surfaces = builder.CreateVectorOfStructs(surface_list);
  const auto x = write_column(builder, spec.nodes, &TrackNode::x);
  const auto y = write_column(builder, spec.nodes, &TrackNode::y);
  const auto z = write_column(builder, spec.nodes, &TrackNode::z);
  const auto bank = write_column(builder, spec.nodes, &TrackNode::bank);
  const auto roughness = write_column(builder, spec.nodes, &TrackNode::roughness);
  const auto surface = write_column(builder, spec.nodes, &TrackNode::surface);
  const auto left = write_side(builder, spec.nodes, &TrackNode::left);
  const auto right = write_side(builder, spec.nodes, &TrackNode::right);
  flatbuffers::Offset<schema::TrackPitLane> pit_lane;
  if (const std::optional<PitLaneSpec>& lane = spec.placed_pit_lane) {
    pit_lane = schema::CreateTrackPitLane(builder, lane->on_left, lane->entry_m, lane->exit_m,
                                          lane->limit_kph);
  }
  const auto root = schema::CreateTrack(builder, track_format_version, name, &origin, surfaces, x,
                                        y, z, bank, roughness, surface, left, right, pit_lane);
  return finish_buffer(builder, root, schema::TrackIdentifier());
}

Result<Track> decode_track(ByteView bytes) {
  if (!is_encoded_track(bytes)) {
    return fail("this is not a canonical track");
  }
  if (bytes.size() > max_encoded_track_bytes) {
    return fail("the track has {} bytes; expected at most {}", bytes.size(),
                max_encoded_track_bytes);
  }
  const Bytes aligned(bytes.begin(), bytes.end());
  const auto* stored = verified_root<schema::Track>(aligned, schema::TrackIdentifier());
  if (stored == nullptr) {
    return fail("the track is damaged or cut short");
  }
  if (stored->version() != track_format_version) {
    return fail("the track is of format version {}; this Chicane reads version {}",
                stored->version(), track_format_version);
  }
  Result<TrackSpec> spec = read_spec(*stored);
  CHICANE_TRY(spec);
  return Track::build(*std::move(spec));
}

bool is_newer_track(ByteView bytes) {
  const Bytes aligned(bytes.begin(), bytes.end());
  const auto* stored = verified_root<schema::Track>(aligned, schema::TrackIdentifier());
  return stored != nullptr && stored->version() > track_format_version;
}

bool is_encoded_track(ByteView bytes) {
  return bytes.size() >= sizeof(flatbuffers::uoffset_t) + flatbuffers::kFileIdentifierLength &&
         schema::TrackBufferHasIdentifier(bytes.data());
}

Bytes simulated_values(const TrackSpec& spec) {
  Bytes out(track_id_prefix.begin(), track_id_prefix.end());
  for (const SurfaceSpec& surface : spec.surfaces) {
    append_little_endian(out, surface.grip);
    append_little_endian(out, surface.drag);
  }
  append_little_endian(out, static_cast<std::uint32_t>(spec.nodes.size()));
  for (const TrackNode& node : spec.nodes) {
    append_little_endian(out, node.x);
    append_little_endian(out, node.y);
    append_little_endian(out, node.z);
    append_little_endian(out, node.bank);
    append_little_endian(out, node.roughness);
    append_little_endian(out, node.surface);
    append_side(out, node.left);
    append_side(out, node.right);
  }
  return out;
}

}  // namespace chicane
