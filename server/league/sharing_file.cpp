#include "server/league/sharing_file.hpp"

#include <nlohmann/json.hpp>

#include "server/base/durable_files.hpp"

namespace chicane {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LeagueSharing, locks, hosted, leases)

namespace {

constexpr std::string_view league_sharing_name = "league.json";
constexpr int league_sharing_version = 1;
constexpr std::size_t max_league_sharing_bytes = std::size_t{64} << 20U;

}  // namespace

Result<LeagueSharing> load_league_sharing(const std::filesystem::path& data) {
  const std::filesystem::path file = data / league_sharing_name;
  if (std::error_code error; !exists(file, error)) {
    return LeagueSharing();
  }
  const Result<Bytes> text = read_file(file, max_league_sharing_bytes);
  CHICANE_TRY(text);
  try {
    const nlohmann::json json = nlohmann::json::parse(*text);
    if (json.at("version") != league_sharing_version) {
      return fail("{}: it is not of version {}, which this Chicane reads", file.string(),
                  league_sharing_version);
    }
    return json.get<LeagueSharing>();
  } catch (const nlohmann::json::exception&) {
    return fail("{}: it is damaged, and it says which ledgers are private; restore it",
                file.string());
  }
}

Status save_league_sharing(const std::filesystem::path& data, const LeagueSharing& sharing) {
  nlohmann::json json = sharing;
  json["version"] = league_sharing_version;
  return write_durable_file(data / league_sharing_name, bytes_of(json.dump() + '\n'));
}

}  // namespace chicane
