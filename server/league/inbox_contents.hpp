// What drivers have sent in for an admin: sign-ups, and reports of incidents. They are not in a
// ledger, because no admin has let that text be published.
#pragma once

#include <filesystem>

#include "shared/formats/league/season.hpp"

namespace chicane {

struct SignUp {
  std::string championship;
  SeasonEntry entry;
  std::string origin;
  std::string received_utc;
};

struct IncidentReport {
  std::uint64_t number = 0;
  std::string room;
  std::string session_id;
  std::string key;
  std::string name;
  Tick tick = 0;
  std::string text;
  std::string received_utc;
};

/// It holds the very things that come or go, so it means the same after other servers' changes.
struct InboxChange {
  /// The database applies each id once.
  std::string id;
  bool removes = false;
  std::vector<SignUp> sign_ups;
  std::vector<IncidentReport> reports;
};

struct InboxContents {
  std::vector<SignUp> sign_ups;
  std::vector<IncidentReport> reports;  // Those that are open.
  std::uint64_t reports_received = 0;

  // These give null if there is none.
  const SignUp* find_sign_up(std::string_view championship, std::string_view key) const;
  /// The driver's open report of the same tick that has no text yet.
  const IncidentReport* find_mark(const IncidentReport& report) const;

  /// A report keeps its number, unless that has been given out.
  void apply(const InboxChange& change);
};

/// inbox.json in the data folder.
struct StoredInbox {
  /// With the undelivered changes applied.
  InboxContents contents;
  /// These came from a shared database, or are on their way there.
  bool is_shared = false;
  std::vector<InboxChange> undelivered;
};

Result<StoredInbox> load_inbox(const std::filesystem::path& data);
Status save_inbox(const std::filesystem::path& data, const StoredInbox& inbox);

// The JSON that the database holds.
std::string inbox_text(const InboxContents& contents);
Result<InboxContents> parse_inbox(std::string_view text);

}  // namespace chicane
