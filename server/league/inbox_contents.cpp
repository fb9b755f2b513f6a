#include "server/league/inbox_contents.hpp"

#include <nlohmann/json.hpp>

#include "server/base/durable_files.hpp"

namespace chicane {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SeasonEntry, key, name, number, car, team, car_class)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SignUp, championship, entry, origin, received_utc)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(IncidentReport, number, room, session_id, key, name, tick, text,
                                   received_utc)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(InboxChange, id, removes, sign_ups, reports)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(InboxContents, sign_ups, reports, reports_received)

namespace {

constexpr std::string_view inbox_file_name = "inbox.json";
constexpr int inbox_version = 1;
constexpr std::size_t max_inbox_bytes = std::size_t{64} << 20U;

bool is_same_moment(const IncidentReport& one, const IncidentReport& other) {
  return one.key == other.key && one.session_id == other.session_id && one.tick == other.tick;
}

/// A change that comes late leaves a newer sign-up alone.
void apply_sign_up(InboxContents& contents, const SignUp& sign_up, bool removes) {
  if (const SignUp* known = contents.find_sign_up(sign_up.championship, sign_up.entry.key)) {
    if (known->received_utc > sign_up.received_utc) {
      return;
    }
    contents.sign_ups.erase(contents.sign_ups.begin() + (known - contents.sign_ups.data()));
  }
  if (!removes) {
    contents.sign_ups.push_back(sign_up);
  }
}

void add_report(InboxContents& contents, IncidentReport report) {
  if (const IncidentReport* mark = contents.find_mark(report)) {
    contents.reports[mark - contents.reports.data()].text = report.text;
    return;
  }
  report.number = contents.reports_received =
      std::max(report.number, contents.reports_received + 1);
  contents.reports.push_back(std::move(report));
}

/// One that was taken while the database was away may have another number by now.
void remove_report(std::vector<IncidentReport>& reports, const IncidentReport& closed) {
  const auto found = std::ranges::find_if(reports, [&](const IncidentReport& report) {
    return is_same_moment(report, closed) && report.text == closed.text &&
           report.number >= closed.number;
  });
  if (found != reports.end()) {
    reports.erase(found);
  }
}

}  // namespace

const SignUp* InboxContents::find_sign_up(std::string_view championship,
                                          std::string_view key) const {
  const auto found = std::ranges::find_if(sign_ups, [&](const SignUp& one) {
    return one.championship == championship && one.entry.key == key;
  });
  return found == sign_ups.end() ? nullptr : &*found;
}

const IncidentReport* InboxContents::find_mark(const IncidentReport& report) const {
  const auto found = std::ranges::find_if(reports, [&](const IncidentReport& other) {
    return is_same_moment(other, report) && other.text.empty();
  });
  return found == reports.end() ? nullptr : &*found;
}

void InboxContents::apply(const InboxChange& change) {
  for (const SignUp& sign_up : change.sign_ups) {
    apply_sign_up(*this, sign_up, change.removes);
  }
  for (const IncidentReport& report : change.reports) {
    if (change.removes) {
      remove_report(reports, report);
    } else {
      add_report(*this, report);
    }
  }
}

Result<StoredInbox> load_inbox(const std::filesystem::path& data) {
  const std::filesystem::path file = data / inbox_file_name;
  if (std::error_code error; !exists(file, error)) {
    return StoredInbox();
  }
  const Result<Bytes> text = read_file(file, max_inbox_bytes);
  CHICANE_TRY(text);
  try {
    const nlohmann::json json = nlohmann::json::parse(*text);
    if (json.at("version") != inbox_version) {
      return fail("{}: it is not of version {}, which this Chicane reads", file.string(),
                  inbox_version);
    }
    return StoredInbox{json.get<InboxContents>(), json.contains("undelivered"),
                       json.value("undelivered", std::vector<InboxChange>())};
  } catch (const nlohmann::json::exception&) {
    return fail("{}: it is damaged; restore it, or delete it to lose the open sign-ups and reports",
                file.string());
  }
}

Status save_inbox(const std::filesystem::path& data, const StoredInbox& inbox) {
  nlohmann::json json = inbox.contents;
  json["version"] = inbox_version;
  if (inbox.is_shared) {
    json["undelivered"] = inbox.undelivered;
  }
  return write_durable_file(data / inbox_file_name, bytes_of(json.dump() + '\n'));
}

std::string inbox_text(const InboxContents& contents) {
  return nlohmann::json(contents).dump();
}

Result<InboxContents> parse_inbox(std::string_view text) try {
  return nlohmann::json::parse(text).get<InboxContents>();
} catch (const nlohmann::json::exception&) {
  return fail("the table inbox is damaged; restore the database from a backup");
}

}  // namespace chicane
