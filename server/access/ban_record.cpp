#include "server/access/ban_record.hpp"

#include <nlohmann/json.hpp>

#include "server/base/durable_files.hpp"

namespace chicane {
namespace {

constexpr std::string_view ban_record_name = "shared-bans.json";
constexpr int ban_record_version = 1;
constexpr std::size_t max_ban_record_bytes = std::size_t{256} << 20U;

Result<BanRecord> parse_ban_record(const Bytes& text) try {
  const nlohmann::json json = nlohmann::json::parse(text);
  if (const int version = json.at("version"); version != ban_record_version) {
    return fail("it is of version {}; this Chicane reads version {}", version, ban_record_version);
  }
  BanRecord record{.lines = json.at("lines").get<BanFileLines>()};
  for (const nlohmann::json& ban : json.at("bans")) {
    const BanChange change{ban.at("target"), ban.at("comment"), ban.at("lifted"),
                           ban.at("changed_us")};
    record.known[change.target] = {change, ban.at("delivered")};
  }
  return record;
} catch (const nlohmann::json::exception&) {
  return fail(
      "it is damaged. Delete it to take the bans from the database again; that loses only the "
      "changes that had not reached the database");
}

}  // namespace

Result<BanRecord> load_ban_record(const std::filesystem::path& data) {
  const std::filesystem::path file = data / ban_record_name;
  if (std::error_code error; !exists(file, error) && !error) {
    return BanRecord();
  }
  const Result<Bytes> text = read_file(file, max_ban_record_bytes);
  CHICANE_TRY(text);
  return within(file.string(), parse_ban_record(*text));
}

Status save_ban_record(const std::filesystem::path& data, const BanRecord& record) {
  nlohmann::ordered_json json{
      {"version", ban_record_version}, {"bans", nlohmann::json::array()}, {"lines", record.lines}};
  for (const auto& [target, ban] : record.known) {
    json["bans"].push_back({{"target", target},
                            {"comment", ban.change.comment},
                            {"lifted", ban.change.is_lifted},
                            {"changed_us", ban.change.changed_us},
                            {"delivered", ban.is_delivered}});
  }
  return write_durable_file(data / ban_record_name, bytes_of(json.dump(2) + '\n'));
}

}  // namespace chicane
