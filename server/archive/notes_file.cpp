#include "server/archive/notes_file.hpp"

#include <nlohmann/json.hpp>

#include "shared/base/format.hpp"
#include "shared/crypto/keys.hpp"

namespace chicane {
namespace {

constexpr int notes_version = 1;
constexpr std::size_t max_notes_bytes = std::size_t{1} << 20U;

PublicKey noted_key(const nlohmann::json& digits) {
  const Result<PublicKey> key = parse_public_key(digits.get<std::string>());
  return key ? *key : throw std::invalid_argument("a key is malformed");
}

SeatHolder noted_holder(const nlohmann::json& row) {
  return {row.at("seat"),   {row.at("name"), noted_key(row.at("key")), row.at("bot")},
          row.at("car"),    row.at("seed"),
          row.at("remote"), row.at("yields")};
}

}  // namespace

Status write_notes(const ArchivePaths& paths, const std::string& id, const SessionNotes& notes) {
  nlohmann::json json{{"version", notes_version},
                      {"room", notes.room},
                      {"settings_digest", notes.settings_digest},
                      {"paused", notes.paused},
                      {"track", notes.place.track},
                      {"session", notes.place.session}};
  if (const std::optional<Fixture>& fixture = notes.fixture) {
    json["fixture"] = {{"championship", fixture->championship},
                       {"round", fixture->round},
                       {"session", fixture->session}};
  }
  json["grid"] = json["holders"] = json["resumes"] = nlohmann::json::array();
  for (const PublicKey& key : notes.place.grid) {
    json["grid"].push_back(format_hex(key));
  }
  for (const auto& [seat, driver, car, seed, remote, yields] : notes.holders) {
    json["holders"].push_back({{"seat", seat},
                               {"name", driver.name},
                               {"key", format_hex(driver.key)},
                               {"bot", driver.bot},
                               {"car", car},
                               {"seed", seed},
                               {"remote", remote},
                               {"yields", yields}});
  }
  for (const auto& [tick, utc] : notes.resumes) {
    json["resumes"].push_back({{"tick", tick}, {"utc", utc}});
  }
  return write_in_folder(paths.notes(id), bytes_of(json.dump() + '\n'), Durability::cached);
}

Result<SessionNotes> read_notes(const ArchivePaths& paths, const std::string& id) try {
  const Result<Bytes> text = read_file(paths.notes(id), max_notes_bytes);
  CHICANE_TRY(text);
  const nlohmann::json json = nlohmann::json::parse(*text);
  if (const int version = json.at("version"); version != notes_version) {
    return fail("its notes are of version {}; this Chicane reads version {}", version,
                notes_version);
  }
  SessionNotes notes{.room = json.at("room"),
                     .settings_digest = json.at("settings_digest"),
                     .place = {json.at("track"), json.at("session")},
                     .paused = json.at("paused")};
  if (const auto fixture = json.find("fixture"); fixture != json.end()) {
    notes.fixture =
        Fixture{fixture->at("championship"), fixture->at("round"), fixture->at("session")};
  }
  std::ranges::transform(json.at("grid"), std::back_inserter(notes.place.grid), noted_key);
  std::ranges::transform(json.at("holders"), std::back_inserter(notes.holders), noted_holder);
  for (const nlohmann::json& row : json.at("resumes")) {
    notes.resumes.push_back({row.at("tick"), row.at("utc")});
  }
  return notes;
} catch (const std::exception& error) {
  return fail("its notes are damaged: {}", error.what());
}

void remove_notes(const ArchivePaths& paths, const std::string& id) {
  std::error_code ignored;
  std::filesystem::remove(paths.notes(id), ignored);
  std::filesystem::remove(paths.checkpoint(id), ignored);
}

}  // namespace chicane
