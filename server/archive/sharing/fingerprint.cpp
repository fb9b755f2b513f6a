#include "server/archive/sharing/fingerprint.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "server/archive/results_folder.hpp"
#include "shared/base/format.hpp"
#include "shared/formats/content/canonical/content_id.hpp"
#include "shared/formats/replay/replay_file.hpp"

namespace chicane {
namespace {

constexpr std::size_t short_digest_bytes = 16;
/// A replay or a ghost ends with the hash of its state, and a signature of all that came before.
constexpr std::uint64_t telling_tail_bytes = 4096;

Result<std::string> digest_of_tails(std::span<const std::filesystem::path> files) {
  Bytes tails;
  for (const std::filesystem::path& file : files) {
    if (std::error_code absent; !std::filesystem::exists(file, absent)) {
      continue;
    }
    const Result<ReplaySource> source = within(file.string(), file_source(file));
    CHICANE_TRY(source);
    Bytes tail(std::min(source->size, telling_tail_bytes));
    CHICANE_TRY(within(file.string(), source->read(source->size - tail.size(), tail)));
    append_little_endian(tails, source->size);
    tails.insert(tails.end(), tail.begin(), tail.end());
  }
  return short_digest(tails);
}

Result<std::string> digest_of_results(const std::filesystem::path& folder) {
  const Result<StoredResults> facts = read_classification(folder);
  if (!facts) {
    return digest_of_tails(std::array{folder / results_file});
  }
  std::multiset<std::string> drivers;
  for (const auto& [driver, standing] : facts->results.classification) {
    drivers.insert(format_hex(driver.key) + driver.name);
  }
  const Results& results = facts->results;
  return short_digest(bytes_of(fmt::format(
      "{}\n{}\n{}\n{}\n{}\n{}", facts->origin.room, facts->origin.ended_utc, results.track.name,
      results.ticks, results.final_hash, fmt::join(drivers, "\n"))));
}

Result<std::string> digest_of_part(const ArchivePaths& paths, const StoredSession& session,
                                   SessionPart part) {
  if (session.amounts[part] == 0) {
    return std::string();
  }
  return part == SessionPart::results ? digest_of_results(paths.results(session.id))
                                      : digest_of_tails(paths_of(paths, session, part));
}

std::string_view take_digest(std::string_view& fingerprint) {
  const std::string_view digest = fingerprint.substr(0, fingerprint.find(','));
  fingerprint.remove_prefix(std::min(digest.size() + 1, fingerprint.size()));
  return digest;
}

}  // namespace

Result<std::string> fingerprint_of(const ArchivePaths& paths, const StoredSession& session) {
  std::vector<std::string> digests;
  for (const SessionPart part : session_parts) {
    const Result<std::string> digest = digest_of_part(paths, session, part);
    CHICANE_TRY(digest);
    digests.push_back(*digest);
  }
  return fmt::format("{}", fmt::join(digests, ","));
}

bool fingerprints_agree(std::string_view one, std::string_view other) {
  bool have_a_part_in_common = false;
  while (!one.empty()) {
    const std::string_view of_one = take_digest(one);
    const std::string_view of_other = take_digest(other);
    if (of_one.empty() || of_other.empty()) {
      continue;
    }
    if (of_one != of_other) {
      return false;
    }
    have_a_part_in_common = true;
  }
  return have_a_part_in_common;
}

bool fingerprint_covers(std::string_view whole, std::string_view copy) {
  while (!copy.empty()) {
    const std::string_view of_whole = take_digest(whole);
    if (const std::string_view of_copy = take_digest(copy);
        !of_copy.empty() && of_copy != of_whole) {
      return false;
    }
  }
  return true;
}

std::string short_digest(ByteView bytes) {
  const ContentId digest = content_id(bytes);
  return format_hex(ByteView(digest).first(short_digest_bytes));
}

}  // namespace chicane
