// The sessions of all the servers on one database. A session that the database lacks, or cannot
// give just now, is looked for in the server's own folder. A list never is, since it would not be
// whole.
#pragma once

#include "server/archive/sharing/session_queries.hpp"
#include "server/archive/sharing/session_spool.hpp"
#include "server/database/store.hpp"

namespace chicane {

/// The connection that a server reads sessions by. It belongs to one thread.
class SessionReader {
 public:
  explicit SessionReader(StoreSettings settings) : store_(std::move(settings)) {}

  /// Anybody may be shown its error. The cause is logged.
  template <class Query, class... Arguments>
  auto select(Query query, const Arguments&... arguments) {
    last_used_ = Clock::now();
    auto answer = store_.transact(SqlAccess::read, query, arguments...);
    if (!answer) {
      return decltype(answer)(report(answer.error()));
    }
    return answer;
  }

  /// Most servers of a fleet are seldom asked, and PostgreSQL has few connections to give.
  void close_if_idle();

 private:
  using Clock = std::chrono::steady_clock;

  Error report(const Error& cause);

  Store store_;
  Clock::time_point last_used_;
  Clock::time_point next_report_;
};

class SharedCatalogue final : public ResultsCatalogue {
 public:
  /// The references outlive it, and the reader also the files that it gives.
  SharedCatalogue(SessionReader& reader, SessionSpool& spool, const Viewer& viewer)
      : reader_(&reader), spool_(&spool), viewer_(&viewer) {}

  Result<ResultsPage> list(const ResultsFilter& filter, PageRange range) override;
  Result<FilterChoices> choices(std::string_view driver, PageRange range) override;
  Result<std::optional<ListedResult>> find(const std::string& id) override;
  Result<SessionFiles> files_of(const std::string& id) override;
  Result<WeekendNeighbours> neighbours_of(const std::string& id) override;

  /// The results before any decision, whoever may see them.
  Result<StoredResults> read(const std::string& id);

 private:
  /// Nothing if it is to be looked for in the folder.
  Result<std::optional<SharedSession>> look_up(const std::string& id);
  SessionFiles files_in_database(const std::string& id, const SharedSession& session) const;
  template <class Question>
  auto ask_folder(Question question, const std::string& id);

  SessionReader* reader_;
  SessionSpool* spool_;
  const Viewer* viewer_;
  /// One request waits only once for a database that hangs.
  std::optional<Error> outage_;
};

}  // namespace chicane
