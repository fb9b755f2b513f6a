#include "server/archive/sharing/shared_catalogue.hpp"

#include <spdlog/spdlog.h>

#include "shared/base/format.hpp"

namespace chicane {
namespace {

constexpr std::chrono::minutes reader_idle_time{1};
constexpr std::chrono::seconds reader_report_interval{10};

StoredFile file_in_database(SessionReader& reader, const std::string& id, const std::string& name,
                            std::uint64_t bytes) {
  const auto read_piece = [&reader, id, name](std::uint64_t start) -> Result<Bytes> {
    Result<Bytes> piece = reader.select(select_piece, id, name, start);
    if (piece && piece->empty()) {
      return fail("the session has just changed; try again");
    }
    return piece;
  };
  return {.bytes = bytes, .read_piece = read_piece};
}

}  // namespace

Error SessionReader::report(const Error& cause) {
  if (Clock::now() >= next_report_) {
    next_report_ = Clock::now() + reader_report_interval;
    spdlog::warn("stored sessions cannot be read: {}", printable(cause.message));
  }
  return fail("the database of results does not answer; try again in a moment");
}

void SessionReader::close_if_idle() {
  if (Clock::now() > last_used_ + reader_idle_time) {
    store_.disconnect();
  }
}

template <class Question>
auto SharedCatalogue::ask_folder(Question question, const std::string& id) {
  return spool_->ask([&](SessionSpool& spool) {
    FolderCatalogue folder = spool.files().catalogue_for(*viewer_);
    return std::invoke(question, folder, id);
  });
}

Result<ResultsPage> SharedCatalogue::list(const ResultsFilter& filter, PageRange range) {
  return reader_->select(select_results, *viewer_, filter, range);
}

Result<FilterChoices> SharedCatalogue::choices(std::string_view driver, PageRange range) {
  return reader_->select(select_choices, *viewer_, driver, range);
}

Result<std::optional<SharedSession>> SharedCatalogue::look_up(const std::string& id) {
  if (!is_archive_id(id)) {
    return std::optional<SharedSession>();
  }
  Result<std::optional<SharedSession>> found =
      outage_ ? *outage_ : reader_->select(select_session, *viewer_, id);
  if (!found) {
    outage_ = found.error();
    // A stranger is told the same of a private session here as of one that is not here.
    return ask_folder(&FolderCatalogue::shows_any_of, id) ? std::optional<SharedSession>() : found;
  }
  if (const std::optional<SharedSession>& session = *found; session && session->is_removed) {
    spool_->ask(&SessionSpool::drop_copy_of, id);
  }
  return found;
}

Result<std::optional<ListedResult>> SharedCatalogue::find(const std::string& id) {
  const Result<std::optional<SharedSession>> found = look_up(id);
  CHICANE_TRY(found);
  if (const std::optional<SharedSession>& session = *found) {
    return session->is_shown ? session->listed : std::nullopt;
  }
  return ask_folder(&FolderCatalogue::find, id);
}

SessionFiles SharedCatalogue::files_in_database(const std::string& id,
                                                const SharedSession& session) const {
  const std::string edition = shared_edition(session.edition);
  SessionFiles files{.has_results = session.listed.has_value()};
  for (const auto& [name, bytes] : session.files) {
    StoredFile file = file_in_database(*reader_, id, name, bytes);
    if (name == shared_replay) {
      files.replay = std::move(file);
    } else if (name.starts_with(edition)) {
      files.results[name.substr(edition.size())] = std::move(file);
    } else if (name.starts_with(shared_ghosts)) {
      const auto lap = session.ghost_laps.find(name.substr(shared_ghosts.size()));
      if (lap != session.ghost_laps.end()) {
        files.ghosts.push_back({lap->first, lap->second, std::move(file)});
      }
    }
  }
  return files;
}

Result<SessionFiles> SharedCatalogue::files_of(const std::string& id) {
  const Result<std::optional<SharedSession>> found = look_up(id);
  CHICANE_TRY(found);
  if (const std::optional<SharedSession>& session = *found) {
    return session->is_shown ? files_in_database(id, *session) : SessionFiles();
  }
  return ask_folder(&FolderCatalogue::files_of, id);
}

Result<WeekendNeighbours> SharedCatalogue::neighbours_of(const std::string& id) {
  const Result<std::optional<SharedSession>> found = look_up(id);
  CHICANE_TRY(found);
  return *found ? reader_->select(select_neighbours, *viewer_, id)
                : ask_folder(&FolderCatalogue::neighbours_of, id);
}

Result<StoredResults> SharedCatalogue::read(const std::string& id) {
  const Result<std::optional<SharedSession>> found = look_up(id);
  if (const std::optional<SharedSession> session = found ? *found : std::nullopt) {
    if (!session->listed) {
      return no_stored_results(id);
    }
    const Result<Result<StoredResults>> facts = files_in_database(id, *session).facts();
    return facts ? within("the results of " + id, *facts) : facts.error();
  }
  Result<StoredResults> own =
      spool_->ask([&](SessionSpool& spool) { return spool.files().read(id); });
  return own || found ? std::move(own) : found.error();
}

}  // namespace chicane
