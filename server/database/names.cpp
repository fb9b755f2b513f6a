#include "server/database/names.hpp"

#include "shared/base/format.hpp"
#include "shared/crypto/folded_name.hpp"
#include "shared/crypto/keys.hpp"

namespace chicane {
namespace {

constexpr std::size_t suffix_digits = 6;
constexpr std::int64_t max_namesakes = 10;

}  // namespace

PublicKey sql_key(const std::string& digits) {
  const Result<PublicKey> key = parse_public_key(digits);
  return key ? *key : PublicKey{};
}

std::optional<std::string> owner_of_name(Transaction& sql, std::string_view name) {
  return sql.text("SELECT driver FROM names WHERE folded = $1", {folded_name(name)});
}

std::vector<PublicKey> keys_that_drove_as(Transaction& sql, std::string_view name,
                                          const std::string& server) {
  std::vector<PublicKey> keys;
  for (const SqlRow& row : sql.run(
           R"(SELECT driver FROM session_driver_counts JOIN audiences ON audiences.id = audience
              WHERE folded_name = $1 AND (is_public = 1 OR owner = $2)
              GROUP BY driver ORDER BY MAX(newest) DESC LIMIT $3)",
           {folded_name(name), server, max_namesakes})) {
    keys.push_back(sql_key(row[0]));
  }
  return keys;
}

// A key comes first, or a driver could shelter behind another's key by taking it as its name.
std::optional<std::string> key_of_driver(Transaction& sql, const std::string& driver) {
  const bool is_key = driver.size() == 2 * sizeof(PublicKey) &&
                      driver.find_first_not_of("0123456789abcdef") == std::string::npos;
  return is_key ? driver : owner_of_name(sql, driver);
}

std::string claim_name(Transaction& sql, const Identity& driver) {
  const std::string key = format_hex(driver.key);
  std::string name = driver.name;
  // The last try has the whole key, and is then too long to be the name of anyone else.
  for (std::size_t digits = suffix_digits;
       digits < key.size() * 2 && owner_of_name(sql, name).value_or(key) != key; digits *= 2) {
    name = fmt::format("{} #{}", driver.name, key.substr(0, digits));
  }
  sql.run("INSERT INTO names VALUES ($1, $2) ON CONFLICT DO NOTHING", {folded_name(name), key});
  return name;
}

}  // namespace chicane
