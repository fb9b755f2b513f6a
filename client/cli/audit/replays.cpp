#include "client/cli/audit/replays.hpp"

#include <cerrno>
#include <memory>
#include <system_error>

#include "shared/base/files.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "shared/formats/replay/verify.hpp"

namespace chicane {
namespace {

/// Enough for the largest replay at 5 Mbit/s.
constexpr std::chrono::hours download_limit{1};

/// A replay may be larger than the memory, so it goes to a file that has no name.
std::optional<ReplaySource> download_replay(ServerApi& server, const std::string& id) {
  std::FILE* opened = std::tmpfile();
  if (opened == nullptr) {
    give_up(fail("cannot make a temporary file: {}", std::generic_category().message(errno)));
  }
  const std::shared_ptr<std::FILE> file(opened, CloseFile());
  const Result<Fetched> answer =
      server.get({.segments = {"replays", id}},
                 {.max_bytes = max_replay_bytes, .time_limit = download_limit, .file = opened});
  if (answer && answer->status == 404) {
    return std::nullopt;
  }
  require(check_answer(answer));
  return open_file_source(file, static_cast<std::uint64_t>(std::ftell(opened)));
}

Result<Results> proved_facts(const AuditContext& context, const Verdict& verdict) {
  if (!verdict.verified()) {
    return *verdict.reason;
  }
  CHICANE_TRY(context.check_signer(verdict.replay->header.signer));
  return replay_results(*verdict.replay);
}

}  // namespace

std::optional<Results> replayed_facts(const AuditContext& context, const std::string& id,
                                      Finding& finding) {
  const std::optional<ReplaySource> source = download_replay(context.server, id);
  if (!source) {
    finding.unchecked = no_replay;
    return std::nullopt;
  }
  const Verdict verdict = verify(*source, {});
  if (verdict.unchecked) {
    finding.unchecked = within("its replay cannot be read", *verdict.reason).message;
    return std::nullopt;
  }
  if (verdict.replay && !verdict.replay->trailer) {
    finding.unchecked = "its replay is incomplete, and so unsigned";
    return std::nullopt;
  }
  Result<Results> facts = proved_facts(context, verdict);
  if (!facts) {
    finding.differences.push_back(within("its replay", facts.error()).message);
    return std::nullopt;
  }
  return *std::move(facts);
}

}  // namespace chicane
