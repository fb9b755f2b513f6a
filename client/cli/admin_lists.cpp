#include "client/cli/admin_lists.hpp"

#include "shared/base/format.hpp"

namespace chicane {
namespace {

/// Empty for null.
std::string cell(const Json& row, const char* key) {
  const Json& value = row.at(key);
  return value.is_string() ? value.get<std::string>() : (value.is_null() ? "" : value.dump());
}

/// With `before` in front, unless it is empty.
std::string remark(const Json& row, const char* key, std::string_view before) {
  const std::string text = cell(row, key);
  return text.empty() ? "" : std::string(before) + text;
}

std::string driver_line(const Json& row) {
  return fmt::format("{:<16}  {:<20}  {}  {}", cell(row, "room"), cell(row, "address"),
                     cell(row, "key"), cell(row, "name"));
}

std::string ban_line(const Json& row) {
  return fmt::format("{:<64}  {}", cell(row, "target"), cell(row, "comment"));
}

std::string chat_line(const Json& row) {
  return row.at("speaker") == "driver"
             ? fmt::format("  {}: {}", cell(row, "name"), cell(row, "text"))
             : "* Race control: " + cell(row, "text");
}

std::string decision_line(const Json& row) {
  const std::string what = row.at("kind") == "penalty"
                               ? fmt::format("{:+} s", row.at("penalty_s").get<double>())
                               : cell(row, "kind") + remark(row, "withdraws", " of ");
  return fmt::format("{:>4}  {}  {:<18}  {:<9}  {}{}", cell(row, "decision"), cell(row, "id"), what,
                     row.at("withdrawn") == true ? "withdrawn" : "", cell(row, "name"),
                     remark(row, "reason", ": "));
}

std::string report_line(const Json& row) {
  return fmt::format("{:>4}  {}  {:>9}  {}{}", cell(row, "report"), cell(row, "id"),
                     format_lap_time(row.at("time_s").get<double>()), cell(row, "name"),
                     remark(row, "text", ": "));
}

std::string sign_up_line(const Json& row) {
  return fmt::format("{:<16}  {}  {}{}{}{}{}", cell(row, "championship"), cell(row, "key"),
                     cell(row, "name"), remark(row, "number", ", number "),
                     remark(row, "car", ", car "), remark(row, "class", ", class "),
                     remark(row, "team", ", team "));
}

constexpr auto admin_lists = std::to_array<AdminList>({
    {"drivers", "drivers", "drivers", driver_line},
    {"bans", "bans", "bans", ban_line},
    {"chat", "chat", "messages", chat_line},
    {"decisions", "decisions", "decisions", decision_line},
    {"reports", "reports", "open reports", report_line},
    {"sign-ups", "sign_ups", "sign-ups", sign_up_line},
});

}  // namespace

const AdminList* find_admin_list(std::string_view order) {
  const auto* found = std::ranges::find(admin_lists, order, &AdminList::order);
  return found == admin_lists.end() ? nullptr : found;
}

}  // namespace chicane
