// How many rooms one address may have, and how fast it may make them. A shared database makes the
// limits hold across the fleet. While it is away, they hold for each server.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "server/config/config.hpp"
#include "server/database/made_rooms.hpp"
#include "server/database/store.hpp"
#include "shared/crypto/secret.hpp"

namespace chicane {

struct OverQuota {
  std::string cause;
  std::chrono::seconds retry_after{};
};

/// For any thread that may wait for the database.
class AddressQuota {
 public:
  using IsOpen = std::function<bool(const std::string& room)>;

  /// The secret is the same in all of a fleet. It keeps addresses out of the database.
  AddressQuota(const Secret& secret, const std::optional<StoreSettings>& shared);

  /// Counts a room that is about to be made, unless it is one too many.
  std::optional<OverQuota> claim(const Address& address, const RoomClaim& claim,
                                 const NewRoomsConfig& limits, const IsOpen& is_open);
  /// That room could not be made.
  void release(const Address& address, const std::string& room);

 private:
  std::string maker_of(const Address& address) const;
  void release_here(const std::string& maker, const std::string& room);
  void sweep(std::chrono::seconds now);

  Secret secret_;

  std::mutex claims_mutex_;
  std::map<std::string, std::vector<RoomClaim>> claims_;  // By maker, the oldest first.
  std::chrono::seconds next_sweep_{};

  std::mutex store_mutex_;
  std::optional<Store> store_;
};

}  // namespace chicane
