#include "server/archive/sharing/session_parcel.hpp"

#include "server/archive/archive_names.hpp"
#include "server/archive/results_folder.hpp"
#include "server/archive/sharing/fingerprint.hpp"
#include "shared/formats/replay/replay_file.hpp"

namespace chicane {
namespace {

Status pack_results(const std::filesystem::path& folder, SessionParcel& parcel) {
  for (const std::string_view inner : {"", "original/"}) {
    for (const std::string& name : results_files_in(folder / inner)) {
      const std::filesystem::path file = folder / inner / name;
      Result<ReplaySource> source = within(file.string(), file_source(file));
      CHICANE_TRY(source);
      parcel.results[std::string(inner) + name] = *std::move(source);
    }
  }
  parcel.has_results = true;
  parcel.summary = read_summary(folder);
  ListingReader reader;
  parcel.listing = reader.read(folder);
  if (parcel.listing) {
    for (const ListedDriver* driver : std::exchange(parcel.listing->drivers, {})) {
      parcel.drivers.push_back(*driver);
    }
  }
  return {};
}

/// The id comes before any text of a driver or a steward.
void replace_id(std::string& json, const SessionParcel& parcel) {
  const std::string former = fmt::format(R"("{}")", parcel.first_id);
  if (const std::size_t start = json.find(former); start != std::string::npos) {
    json.replace(start + 1, parcel.first_id.size(), parcel.id);
  }
}

}  // namespace

Result<SessionParcel> pack_session(const ArchivePaths& paths, const StoredSession& session) {
  const Result<std::string> fingerprint = fingerprint_of(paths, session);
  CHICANE_TRY(fingerprint);
  SessionParcel parcel{.id = session.id, .fingerprint = *fingerprint, .record = session.record};
  if (session.amounts[SessionPart::results] > 0) {
    CHICANE_TRY(pack_results(paths.results(session.id), parcel));
  }
  if (session.amounts[SessionPart::replay] > 0) {
    const std::filesystem::path file = paths.replay(session.id);
    Result<ReplaySource> replay = within(file.string(), file_source(file));
    CHICANE_TRY(replay);
    parcel.replay = *std::move(replay);
  }
  for (const std::string& ghost : session.record.ghosts) {
    if (std::error_code absent; std::filesystem::exists(paths.ghost(ghost), absent)) {
      parcel.ghosts[ghost] = paths.ghost(ghost);
    }
  }
  return parcel;
}

Status rename_parcel(SessionParcel& parcel) {
  parcel.first_id = parcel.id;
  parcel.id = with_tag(parcel.first_id, short_digest(bytes_of(parcel.fingerprint)));
  replace_id(parcel.summary, parcel);
  for (auto& [name, source] : parcel.results) {
    if (!name.ends_with(".json")) {
      continue;
    }
    Bytes bytes(source.size);
    CHICANE_TRY(within(name, source.read(0, bytes)));
    std::string json(bytes.begin(), bytes.end());
    replace_id(json, parcel);
    source = unwrapped_source({json.begin(), json.end()});
  }
  return {};
}

}  // namespace chicane
