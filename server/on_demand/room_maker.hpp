// Makes the rooms that visitors ask for, here or on another server. docs/new-rooms.md has the
// rules.
#pragma once

#include <future>
#include <list>

#include "server/on_demand/address_quota.hpp"
#include "server/on_demand/fleet_placement.hpp"
#include "server/on_demand/room_keeper.hpp"

namespace chicane {

struct MadeRoom {
  std::string name;
  /// The public address of the server that hosts it. Empty for this one.
  std::string host;
};

struct RoomRefusal {
  int status = 0;  // Of HTTP.
  std::string cause;
  std::chrono::seconds retry_after{};  // 0 if waiting does not help.
};

using MakingOutcome = std::variant<MadeRoom, RoomRefusal>;

/// What it refers to outlives the maker.
struct RoomMakerParts {
  const ServerConfig& config;
  KeyPair key;
  RoomManager& rooms;
  Leaderboard& leaderboard;
  /// Both or neither.
  std::optional<SharedDatabase> shared;
  Directory* directory = nullptr;
};

/// Its calls are for any thread, and none waits. Until a room is asked for, it has no thread and no
/// connection.
class RoomMaker {
 public:
  using OnOutcome = std::function<void(const MakingOutcome&)>;

  /// Before the directory starts.
  RoomMaker(RoomMakerParts parts, std::shared_ptr<const RoomOffer> offer);
  ~RoomMaker();
  RoomMaker(const RoomMaker&) = delete;
  RoomMaker& operator=(const RoomMaker&) = delete;

  /// Null if no room may be made.
  std::shared_ptr<const RoomOffer> offer() const { return *offer_.get(); }
  /// The rooms that are open stay.
  void set_offer(std::shared_ptr<const RoomOffer> offer);

  /// For a visitor. The request was read against this offer.
  void make(std::shared_ptr<const RoomOffer> offer, RoomRequest request, const Address& visitor,
            const OnOutcome& done);
  /// For another server, which has chosen the name and has applied the visitor's limits.
  void host(std::shared_ptr<const RoomOffer> offer, RoomRequest request, std::string name,
            const OnOutcome& done);

 private:
  /// Gives `MadeRoom::host`.
  using Placer = std::function<Result<std::string>(RoomSettings room)>;

  bool allocates(const RoomOffer& offer) const;
  bool hosts_rooms(const RoomOffer& offer) const;
  void run_apart(std::function<MakingOutcome(const Deadline&)> work, const OnOutcome& done);
  MakingOutcome make_somewhere(const RoomOffer& offer, const RoomRequest& request,
                               const Address& visitor, const Deadline& deadline);
  MakingOutcome attempt(const RoomOffer& offer, const RoomRequest& request, const Address& visitor,
                        const Deadline& deadline, const Placer& place);
  Result<std::string> open_here(RoomSettings room, const Deadline& deadline);

  RoomMakerParts parts_;
  Published<std::shared_ptr<const RoomOffer>> offer_;
  RoomKeeper keeper_;
  AddressQuota quota_;
  std::stop_source stop_;
  std::mutex mutex_;
  std::list<std::future<void>> under_way_;  // Last, since destroying one waits for its work.
};

}  // namespace chicane
