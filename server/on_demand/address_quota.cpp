#include "server/on_demand/address_quota.hpp"

#include <algorithm>

#include <spdlog/spdlog.h>

#include "shared/base/format.hpp"

namespace chicane {
namespace {

constexpr std::chrono::hours quota_period{1};
/// A room that has been open for this long no longer counts against its maker.
constexpr std::chrono::hours claim_lifetime{24};
constexpr std::chrono::minutes claim_sweep_interval{10};
/// Within this, a room is made and every server of the fleet has heard of it.
constexpr std::chrono::seconds claim_settling{60};
constexpr std::size_t maker_digest_bytes = 16;

std::optional<OverQuota> judge_room_claims(const std::vector<RoomClaim>& claims,
                                           std::chrono::seconds now, const NewRoomsConfig& limits,
                                           const AddressQuota::IsOpen& is_open) {
  if (std::ssize(claims) >= limits.max_hourly_per_address) {
    const std::chrono::seconds wait =
        claims.end()[-limits.max_hourly_per_address].made_at + quota_period - now;
    if (wait.count() > 0) {
      return {{fmt::format("this address has made as many rooms as it may in an hour, which is {}; "
                           "try again in {} min",
                           limits.max_hourly_per_address,
                           std::chrono::ceil<std::chrono::minutes>(wait).count()),
               wait}};
    }
  }
  const std::chrono::seconds empty_limit(limits.empty_s);
  std::vector<std::string_view> open;
  for (const RoomClaim& claim : claims) {
    if (now < claim.made_at + std::min(claim_settling, empty_limit) || is_open(claim.room)) {
      open.push_back(claim.room);
    }
  }
  if (std::ssize(open) < limits.max_rooms_per_address) {
    return std::nullopt;
  }
  return {{fmt::format("this address has as many rooms open as it may, which is {}; use {}, or "
                       "wait until one has been empty for {} s",
                       limits.max_rooms_per_address, open.back(), limits.empty_s),
           empty_limit}};
}

}  // namespace

AddressQuota::AddressQuota(const Secret& secret, const std::optional<StoreSettings>& shared)
    : secret_(secret), store_(shared) {}

std::string AddressQuota::maker_of(const Address& address) const {
  const Secret digest = derive_from(secret_, "maker", origin_of(address));
  return format_hex(ByteView(digest).first(maker_digest_bytes));
}

void AddressQuota::sweep(std::chrono::seconds now) {
  const std::chrono::seconds oldest = now - claim_lifetime;
  {
    const std::lock_guard lock(claims_mutex_);
    if (now < next_sweep_) {
      return;
    }
    next_sweep_ = now + claim_sweep_interval;
    for (auto& [maker, claims] : claims_) {
      std::erase_if(claims, [&](const RoomClaim& claim) { return claim.made_at < oldest; });
    }
    std::erase_if(claims_, [](const auto& entry) { return entry.second.empty(); });
  }
  if (const std::lock_guard lock(store_mutex_); store_) {
    std::ignore = store_->transact(SqlAccess::write_rows, remove_claims_before, oldest);
  }
}

std::optional<OverQuota> AddressQuota::claim(const Address& address, const RoomClaim& claim,
                                             const NewRoomsConfig& limits, const IsOpen& is_open) {
  sweep(claim.made_at);
  const auto judge = [&](const std::vector<RoomClaim>& claims) {
    return judge_room_claims(claims, claim.made_at, limits, is_open);
  };
  const std::string maker = maker_of(address);
  {
    const std::lock_guard lock(claims_mutex_);
    if (std::optional<OverQuota> over = judge(claims_[maker])) {
      return over;
    }
    claims_[maker].push_back(claim);
  }
  const std::lock_guard lock(store_mutex_);
  if (!store_) {
    return std::nullopt;
  }
  const auto verdict = store_->transact(SqlAccess::write_rows, [&](Transaction& sql) {
    std::optional<OverQuota> over = judge(lock_claims_of(sql, maker));
    if (!over) {
      add_claim(sql, maker, claim);
    }
    return over;
  });
  if (!verdict) {
    spdlog::warn("room {} counts against its maker only on this server: {}", claim.room,
                 printable(verdict.error().message));
    return std::nullopt;
  }
  if (*verdict) {
    release_here(maker, claim.room);
  }
  return *verdict;
}

void AddressQuota::release_here(const std::string& maker, const std::string& room) {
  const std::lock_guard lock(claims_mutex_);
  std::erase_if(claims_[maker], [&](const RoomClaim& claim) { return claim.room == room; });
}

void AddressQuota::release(const Address& address, const std::string& room) {
  const std::string maker = maker_of(address);
  release_here(maker, room);
  if (const std::lock_guard lock(store_mutex_); store_) {
    std::ignore = store_->transact(SqlAccess::write_rows, remove_claim, maker, room);
  }
}

}  // namespace chicane
