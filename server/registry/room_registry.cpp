#include "server/registry/room_registry.hpp"

#include <algorithm>

#include "shared/base/format.hpp"
#include "shared/formats/content/canonical/car_codec.hpp"
#include "shared/formats/content/canonical/content_id.hpp"
#include "shared/formats/content/canonical/track_codec.hpp"

namespace chicane {
namespace {

RoomDefinition define_room(RoomSettings settings) {
  RoomDefinition room{std::move(settings)};
  for (const auto& track : room.settings.tracks) {
    const TrackSpec& spec = track->spec();
    room.tracks.push_back(
        {spec.name, format_hex(track_id(spec)), std::make_shared<Bytes>(encode_track(spec))});
  }
  for (const auto& car : room.settings.cars) {
    const CarSpec& spec = car->spec();
    room.cars.push_back(
        {spec.name, format_hex(car_id(spec)), std::make_shared<Bytes>(encode_car(spec))});
  }
  return room;
}

bool are_same_files(const std::vector<ContentFile>& a, const std::vector<ContentFile>& b) {
  return std::ranges::equal(a, b, [](auto& x, auto& y) { return *x.bytes == *y.bytes; });
}

/// Tracks and cars are loaded afresh each time, so their bytes are compared and not their pointers.
bool are_same_room(const RoomDefinition& a, const RoomDefinition& b) {
  RoomSettings rest = b.settings;
  rest.tracks = a.settings.tracks;
  rest.cars = a.settings.cars;
  return rest == a.settings && are_same_files(a.tracks, b.tracks) && are_same_files(a.cars, b.cars);
}

}  // namespace

bool RegisteredRoom::is_shown_to(const Viewer& viewer) const {
  const bool is_open =
      settings().password.empty() && status->get()->definition->settings.password.empty();
  return is_open || viewer.may_read(settings().name);
}

const RegisteredRoom* RoomList::find(std::string_view name) const {
  const auto found =
      std::ranges::find(rooms, name, [](auto& room) -> auto& { return room.settings().name; });
  return found == rooms.end() ? nullptr : &*found;
}

RoomList revise_rooms(const RoomList& before, std::vector<RoomSettings> rooms,
                      std::vector<RoomLock> locks) {
  RoomList list{.locks = std::move(locks), .ids_used = before.ids_used};
  for (RoomSettings& settings : rooms) {
    const RegisteredRoom* known = before.find(settings.name);
    const auto definition =
        std::make_shared<const RoomDefinition>(define_room(std::move(settings)));
    if (known == nullptr) {
      list.rooms.push_back(
          {RoomId{list.ids_used++}, definition, std::make_shared<Published<RoomStatus>>()});
    } else if (are_same_room(*known->definition, *definition)) {
      list.rooms.push_back(*known);
    } else {
      list.rooms.push_back({known->id, definition, known->status});
    }
  }
  return list;
}

}  // namespace chicane
