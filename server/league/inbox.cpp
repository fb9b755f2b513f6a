#include "server/league/inbox.hpp"

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "server/base/durable_files.hpp"
#include "shared/base/format.hpp"

namespace chicane {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SeasonEntry, key, name, number, car, team, car_class)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SignUp, championship, entry, origin, received_utc)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(IncidentReport, number, room, session_id, key, name, tick, text,
                                   received_utc)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(InboxContents, sign_ups, reports, reports_received)

namespace {

constexpr std::string_view inbox_file_name = "inbox.json";
constexpr int inbox_version = 1;
constexpr std::size_t max_inbox_bytes = std::size_t{64} << 20U;

void erase_sign_up(InboxContents& contents, const std::string& championship,
                   const std::string& key) {
  std::erase_if(contents.sign_ups, [&](const SignUp& other) {
    return other.championship == championship && other.entry.key == key;
  });
}

}  // namespace

Result<InboxContents> load_inbox(const std::filesystem::path& data) {
  const std::filesystem::path file = data / inbox_file_name;
  if (std::error_code error; !exists(file, error)) {
    return InboxContents();
  }
  const Result<Bytes> text = read_file(file, max_inbox_bytes);
  CHICANE_TRY(text);
  try {
    const nlohmann::json json = nlohmann::json::parse(*text);
    if (json.at("version") != inbox_version) {
      return fail("{}: it is not of version {}, which this Chicane reads", file.string(),
                  inbox_version);
    }
    return json.get<InboxContents>();
  } catch (const nlohmann::json::exception&) {
    return fail("{}: it is damaged; restore it, or delete it to lose the open sign-ups and reports",
                file.string());
  }
}

Inbox::Inbox(const std::filesystem::path& data, InboxContents contents)
    : file_(data / inbox_file_name), contents_(std::move(contents)) {}

Status Inbox::change(const std::function<Status(InboxContents&)>& edit) {
  const std::lock_guard lock(mutex_);
  InboxContents next = *contents();
  CHICANE_TRY(edit(next));
  nlohmann::json json = next;
  json["version"] = inbox_version;
  if (const Status written = write_durable_file(file_, bytes_of(json.dump() + '\n')); !written) {
    spdlog::error("{}", printable(written.error().message));
    return fail("the server could not store it; its log has the cause");
  }
  contents_.set(std::move(next));
  return {};
}

Status Inbox::add(SignUp sign_up) {
  return change([&](InboxContents& contents) -> Status {
    erase_sign_up(contents, sign_up.championship, sign_up.entry.key);
    const auto count = [&](std::string SignUp::* field) -> std::size_t {
      return std::ranges::count(contents.sign_ups, sign_up.*field, field);
    };
    if (count(&SignUp::championship) >= max_season_entries ||
        count(&SignUp::origin) >= max_sign_ups_per_origin) {
      return fail("too many sign-ups are waiting for an admin; try again later");
    }
    contents.sign_ups.push_back(sign_up);
    return {};
  });
}

Result<std::uint64_t> Inbox::add(IncidentReport report) {
  const auto edit = [&](InboxContents& contents) -> Status {
    const auto marked = std::ranges::find_if(contents.reports, [&](const auto& other) {
      return other.key == report.key && other.session_id == report.session_id &&
             other.tick == report.tick && other.text.empty();
    });
    if (marked != contents.reports.end()) {
      marked->text = report.text;
      report.number = marked->number;
      return {};
    }
    const std::size_t own = std::ranges::count_if(contents.reports, [&](const auto& other) {
      return other.key == report.key && other.session_id == report.session_id;
    });
    if (own >= max_reports_per_driver || contents.reports.size() >= max_open_reports) {
      return fail("too many reports are waiting for a steward; try again later");
    }
    report.number = ++contents.reports_received;
    contents.reports.push_back(report);
    return {};
  };
  CHICANE_TRY(change(edit));
  return report.number;
}

Status Inbox::remove_sign_up(const std::string& championship, const std::string& key) {
  return change([&](InboxContents& contents) {
    erase_sign_up(contents, championship, key);
    return Status();
  });
}

Status Inbox::close_report(std::uint64_t number) {
  return change([&](InboxContents& contents) {
    const auto is_it = [&](const IncidentReport& report) { return report.number == number; };
    return std::erase_if(contents.reports, is_it) > 0 ? Status()
                                                      : fail("there is no open report {}", number);
  });
}

}  // namespace chicane
