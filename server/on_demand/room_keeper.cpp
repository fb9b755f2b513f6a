#include "server/on_demand/room_keeper.hpp"

#include <spdlog/spdlog.h>

#include "server/config/load_rooms.hpp"
#include "shared/base/format.hpp"
#include "shared/io/network.hpp"

namespace chicane {
namespace {

std::vector<RegisteredRoom> visitors_rooms(const RoomList& list) {
  std::vector<RegisteredRoom> rooms;
  std::ranges::copy_if(list.rooms, std::back_inserter(rooms),
                       [](const RegisteredRoom& room) { return room.settings().on_demand; });
  return rooms;
}

}  // namespace

RoomKeeper::RoomKeeper(RoomManager& rooms, Leaderboard& leaderboard, std::filesystem::path data,
                       const KeyPair& key)
    : rooms_(&rooms), key_(key), locks_(rooms, leaderboard, std::move(data), key.public_key()) {}

// NOLINTNEXTLINE(bugprone-exception-escape): the JSON library throws there only for no valid type.
RoomKeeper::~RoomKeeper() {
  worker_.reset();
  for (const auto changing = rooms_->hold_changes();
       const RegisteredRoom& room : visitors_rooms(*rooms_->list())) {
    close(room, "the server is stopping");
  }
  locks_.drop_unused();
}

void RoomKeeper::set_limits(const NewRoomsConfig& limits) {
  max_rooms_ = static_cast<std::size_t>(limits.max_rooms);
  empty_s_ = limits.empty_s;
}

std::size_t RoomKeeper::free_places() const {
  const std::size_t places = rooms_->is_draining() ? 0 : max_rooms_.load();
  return places - std::min(places, visitors_rooms(*rooms_->list()).size());
}

Status RoomKeeper::open(RoomSettings room) {
  const auto changing = rooms_->hold_changes();
  if (rooms_->is_draining()) {
    return fail("the server is about to stop, and makes no new room");
  }
  if (free_places() == 0) {
    return fail("the server has as many rooms as it may make, which is {}", max_rooms_.load());
  }
  const std::string name = room.name;
  if (rooms_->list()->find(name) != nullptr) {
    return fail("there is a room {} already", name);
  }
  Result<std::vector<RoomLock>> locks = locks_.save_with(room);
  CHICANE_TRY(locks);
  give_house_keys(room, key_);
  spdlog::info("{}: made on demand, for {} on {}", name,
               describe_session(room.mode, room.sessions.back()),
               printable(room.tracks.front()->spec().name));
  rooms_->add_room(std::move(room), *std::move(locks));
  if (!worker_) {
    worker_.emplace([this] {
      close_empty_rooms();
      locks_.drop_unused();
    });
  }
  return {};
}

// Neither house drivers nor spectators count. A driver whose car waits for its return does.
void RoomKeeper::close_empty_rooms() {
  const auto changing = rooms_->hold_changes();
  const Instant now = Network::now();
  const std::chrono::seconds empty_limit(empty_s_);
  for (const RegisteredRoom& room : visitors_rooms(*rooms_->list())) {
    const std::shared_ptr<const RoomStatus> status = room.status->get();
    Instant& last_driven = last_driven_.try_emplace(room.id, now).first->second;
    if (status->view.closed) {
      close(room, "the server is stopping");
    } else if (status->view.drivers + status->view.absent_drivers > 0) {
      last_driven = now;
    } else if (now >= last_driven + empty_limit) {
      close(room, fmt::format("nobody has driven in it for {} s", empty_limit.count()));
    }
  }
}

void RoomKeeper::close(const RegisteredRoom& room, const std::string& why) {
  const RoomSettings& settings = room.settings();
  const RoomView ended =
      rooms_->remove_room(room.id, {Farewell::no_such_room, "the room has closed: " + why});
  spdlog::info("{}: closed: {}", settings.name, why);
  last_driven_.erase(room.id);
  if (!settings.password.empty() && !ended.has_had_session) {
    locks_.note_unraced(settings.name);
  }
}

}  // namespace chicane
