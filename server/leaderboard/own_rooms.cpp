#include "server/leaderboard/own_rooms.hpp"

#include "server/leaderboard/proof.hpp"
#include "shared/base/format.hpp"

namespace chicane {
namespace {

std::vector<HostedBoard> offers_of(const RoomList& list) {
  std::vector<HostedBoard> offers;
  for (const RegisteredRoom& room : list.rooms) {
    for (const ContentFile& track : room.definition->tracks) {
      for (const ContentFile& car : room.definition->cars) {
        const Board board{board_key(track.id, car.id, room.settings().world), printable(track.name),
                          printable(car.name)};
        offers.push_back({board, lock_of(room.settings())});
      }
    }
  }
  return offers;
}

class RoomFollower {
 public:
  RoomFollower(const RoomRegistry& rooms, HostedBoards none)
      : rooms_(&rooms), hosted_(std::make_shared<HostedBoards>(std::move(none))) {
    get();
  }

  std::shared_ptr<const HostedBoards> get() {
    const std::lock_guard lock(mutex_);
    if (const std::shared_ptr<const RoomList> list = rooms_->get(); list != list_) {
      hosted_ = std::make_shared<HostedBoards>(revised_for(*list));
      list_ = list;
    }
    return hosted_;
  }

 private:
  HostedBoards revised_for(const RoomList& list) const {
    HostedBoards hosted{hosted_->server, hosted_->server_id, offers_of(list), list.locks,
                        claims_of(list)};
    for (const auto& [room, claim] : hosted.claims) {
      const auto before = hosted_->claims.find(room);
      hosted.claim_origins[room] = before != hosted_->claims.end() && before->second == claim
                                       ? hosted_->claim_origins.at(room)
                                       : ClaimOrigin{wall_time_us(), list_ != nullptr};
    }
    return hosted;
  }

  const RoomRegistry* rooms_;
  std::mutex mutex_;
  std::shared_ptr<const RoomList> list_;
  std::shared_ptr<const HostedBoards> hosted_;
};

}  // namespace

LockClaims claims_of(const RoomList& list) {
  LockClaims claims;
  for (const RegisteredRoom& room : list.rooms) {
    const RoomSettings& settings = room.settings();
    const auto lock = settings.password.empty()
                          ? list.locks.end()
                          : std::ranges::find(list.locks, settings.name, &RoomLock::room);
    if (lock != list.locks.end()) {
      claims[settings.name] = {lock->member_key, lock->is_public};
    } else if (settings.opens_its_past) {
      claims[settings.name] = {.is_public = true};
    }
  }
  return claims;
}

Enrolment::Source follow_rooms(const RoomRegistry& rooms, Witness server, std::string server_id) {
  const HostedBoards none{std::move(server), std::move(server_id)};
  return std::bind_front(&RoomFollower::get, std::make_shared<RoomFollower>(rooms, none));
}

}  // namespace chicane
