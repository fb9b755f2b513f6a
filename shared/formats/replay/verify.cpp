#include "shared/formats/replay/verify.hpp"

#include <algorithm>
#include <list>
#include <utility>

#include "shared/base/assert.hpp"
#include "shared/base/format.hpp"
#include "shared/formats/content/canonical/content_id.hpp"
#include "shared/formats/replay/content_cache.hpp"

namespace chicane {
namespace {

Status check_id(std::string_view what, const ContentId& actual, const ContentId& claimed,
                const std::optional<ContentId>& demanded) {
  if (actual != claimed) {
    return fail("its {} is not the one that it names: the id is {}, not {}", what,
                format_hex(actual), format_hex(claimed));
  }
  if (demanded && actual != *demanded) {
    return fail("its {} is {}; expected {}", what, format_hex(actual), format_hex(*demanded));
  }
  return {};
}

/// Every check but the simulation.
Status examine(const ReplaySource& source, const VerifyPolicy& policy, ContentCache& cache,
               Verdict& verdict) {
  Result<Replay> opened = open_replay(source, cache);
  if (!opened) {
    verdict.unchecked = !read_preamble(source) || embeds_newer_content(source);
    return opened.error();
  }
  const Replay& replay = verdict.replay.emplace(*std::move(opened));
  const Result<Seal> seal = check_seal(replay);
  CHICANE_TRY(seal);
  verdict.seal = *seal;
  const PublicKey& signer = replay.header.signer;
  verdict.signer_trusted =
      policy.signer == signer || std::ranges::count(policy.trusted, signer) > 0;
  if (policy.signer && signer != *policy.signer) {
    return fail("it is signed by {}; expected {}", format_hex(signer), format_hex(*policy.signer));
  }
  CHICANE_TRY(check_content(replay, policy));
  const double duration_s = to_seconds(time_at(replay.ticks));
  if (policy.max_duration_s && duration_s > *policy.max_duration_s) {
    verdict.unchecked = true;
    return fail("it lasts {:.3f} s; expected at most {} s", duration_s, *policy.max_duration_s);
  }
  return {};
}

/// One file on the way to its verdict. It cannot move, because the simulation points at the replay.
class Verification {
 public:
  Verification(VerifyJob job, const VerifyPolicy& policy, ContentCache& cache)
      : on_verdict_(std::move(job.on_verdict)), verdict_{.unchecked = !job.source} {
    const Status examined =
        job.source ? examine(*job.source, policy, cache, verdict_) : job.source.error();
    if (examined) {
      resimulator_.emplace(*verdict_.replay, std::move(job.on_progress));
    } else {
      verdict_.reason = examined.error();
    }
  }

  Verification(const Verification&) = delete;
  Verification& operator=(const Verification&) = delete;

  /// A file that is already refused counts as one, so that such files cannot pile up.
  std::size_t seats() const { return resimulator_ ? verdict_.replay->scene.settings.seats : 1; }

  std::optional<WorldFrame> begin_tick() {
    return resimulator_ ? resimulator_->begin_tick() : std::nullopt;
  }

  void end_tick() { resimulator_->end_tick(); }

  void give_verdict() {
    if (resimulator_) {
      verdict_.simulation = std::move(*resimulator_).finish();
      verdict_.reason = verdict_.simulation->fault;
    }
    if (verdict_.verified() && verdict_.signer_trusted && verdict_.replay->header.live) {
      verdict_.provenance = Provenance::witnessed;
    }
    on_verdict_(std::move(verdict_));
  }

 private:
  std::function<void(Verdict)> on_verdict_;
  Verdict verdict_;
  std::optional<Resimulator> resimulator_;
};

std::size_t count_seats(const std::list<Verification>& files) {
  std::size_t seats = 0;
  for (const Verification& file : files) {
    seats += file.seats();
  }
  return seats;
}

/// Takes every file one tick on, and drops those that have their verdict. A file with no company
/// goes straight to its end.
void advance_files(std::list<Verification>& files, Batch& batch, std::vector<WorldFrame>& worlds) {
  if (files.size() == 1) {
    files.front().give_verdict();
    files.clear();
    return;
  }
  worlds.clear();
  for (auto file = files.begin(); file != files.end();) {
    if (const std::optional<WorldFrame> next = file->begin_tick()) {
      worlds.push_back(*next);
      ++file;
    } else {
      file->give_verdict();
      file = files.erase(file);
    }
  }
  batch.step(worlds);
  for (Verification& file : files) {
    file.end_tick();
  }
}

}  // namespace

Status check_content(const Replay& replay, const VerifyPolicy& policy) {
  const Scene& scene = replay.scene;
  Status status = check_id("track", track_id(scene.track->spec()), replay.track_id, policy.track);
  for (std::size_t model = 0; status && model < scene.models.size(); ++model) {
    status =
        check_id("car", car_id(scene.models[model]->spec()), replay.car_ids[model], policy.car);
  }
  return status;
}

std::string_view name_of(Provenance provenance) {
  return provenance == Provenance::witnessed ? "witnessed" : "offline";
}

VerifyPolicy policy_trusting(std::span<const TrustedServer> servers) {
  VerifyPolicy policy;
  for (const TrustedServer& server : servers) {
    policy.trusted.push_back(server.key);
  }
  return policy;
}

Verdict verify(const ReplaySource& source, const VerifyPolicy& policy,
               const ProgressCallback& on_progress) {
  Verdict verdict;
  std::optional<VerifyJob> job =
      VerifyJob{source, on_progress, [&](Verdict given) { verdict = std::move(given); }};
  verify_together([&] { return std::exchange(job, std::nullopt); }, policy, 1);
  return verdict;
}

void verify_together(const std::function<std::optional<VerifyJob>()>& next_job,
                     const VerifyPolicy& policy, std::size_t seats) {
  CHICANE_ASSERT(seats > 0);
  ContentCache cache;
  Batch batch;
  std::vector<WorldFrame> worlds;
  std::list<Verification> files;
  while (std::optional<VerifyJob> job = next_job()) {
    files.emplace_back(*std::move(job), policy, cache);
    while (count_seats(files) >= seats) {
      advance_files(files, batch, worlds);
    }
  }
  while (!files.empty()) {
    advance_files(files, batch, worlds);
  }
}

}  // namespace chicane
