#include "server/access/room_locks.hpp"

#include <nlohmann/json.hpp>

#include "server/base/durable_files.hpp"
#include "shared/base/format.hpp"
#include "shared/crypto/member_token.hpp"

namespace chicane {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view locks_file_name = "locks.json";
constexpr int locks_version = 1;
constexpr std::size_t max_locks_bytes = std::size_t{16} << 20U;

Result<std::vector<RoomLock>> parse_locks(const Bytes& text) try {
  const nlohmann::json json = nlohmann::json::parse(text);
  if (const int version = json.at("version"); version != locks_version) {
    return fail("it is of version {}; this Chicane reads version {}", version, locks_version);
  }
  std::vector<RoomLock> locks;
  for (const nlohmann::json& lock : json.at("locks")) {
    const Result<PublicKey> key = parse_public_key(lock.at("member_key").get<std::string>());
    CHICANE_TRY(key);
    locks.push_back({lock.at("room"), *key, lock.at("public")});
    for (const nlohmann::json& digits : lock.at("server_keys")) {
      const Result<PublicKey> server_key = parse_public_key(digits.get<std::string>());
      CHICANE_TRY(server_key);
      locks.back().server_keys.push_back(*server_key);
    }
  }
  return locks;
} catch (const nlohmann::json::exception&) {
  return fail(
      "it is damaged; restore it from a backup. If you delete it, nobody can read what a locked "
      "room stored until that room is in the config again");
}

}  // namespace

Result<std::vector<RoomLock>> load_room_locks(const fs::path& data) {
  const fs::path file = data / locks_file_name;
  if (std::error_code error; !fs::exists(file, error) && !error) {
    return std::vector<RoomLock>();
  }
  const Result<Bytes> text = read_file(file, max_locks_bytes);
  CHICANE_TRY(text);
  return within(file.string(), parse_locks(*text));
}

void revise_lock(std::vector<RoomLock>& locks, const std::string& room, const std::string& password,
                 std::optional<bool> is_public) {
  const auto known = std::ranges::find(locks, room, &RoomLock::room);
  if (!password.empty()) {
    RoomLock& lock = known == locks.end() ? locks.emplace_back(RoomLock{room}) : *known;
    lock.member_key = member_key(password).public_key();
    lock.is_public = is_public.value_or(false);
  } else if (known != locks.end()) {
    known->is_public = is_public.value_or(known->is_public);
  }
}

void add_server_key(std::span<RoomLock> locks, const PublicKey& key) {
  for (RoomLock& lock : locks) {
    if (std::ranges::count(lock.server_keys, key) == 0) {
      lock.server_keys.push_back(key);
    }
  }
}

Status save_room_locks(const fs::path& data, const std::vector<RoomLock>& locks) {
  if (const auto stored = load_room_locks(data); stored && *stored == locks) {
    return {};
  }
  nlohmann::ordered_json json{{"version", locks_version}, {"locks", nlohmann::json::array()}};
  for (const RoomLock& lock : locks) {
    std::vector<std::string> server_keys;
    server_keys.reserve(lock.server_keys.size());
    for (const PublicKey& key : lock.server_keys) {
      server_keys.push_back(format_hex(key));
    }
    json["locks"].push_back({{"room", lock.room},
                             {"member_key", format_hex(lock.member_key)},
                             {"public", lock.is_public},
                             {"server_keys", server_keys}});
  }
  return write_durable_file(data / locks_file_name, bytes_of(json.dump(2) + '\n'));
}

}  // namespace chicane
