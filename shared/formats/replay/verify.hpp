// Decides whether a ghost or a replay is a true record. It trusts nothing in the file.
// docs/ghosts.md says what that proves, and what it cannot.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "shared/crypto/key_store.hpp"
#include "shared/formats/replay/resimulate.hpp"
#include "shared/formats/replay/seal.hpp"

namespace chicane {

struct VerifyPolicy {
  /// The servers whose word counts.
  std::vector<PublicKey> trusted;
  // What a file must have. A signer that is demanded is also trusted.
  std::optional<PublicKey> signer;
  std::optional<ContentId> track;
  std::optional<ContentId> car;
  /// A longer file is left unchecked, which bounds the work.
  std::optional<double> max_duration_s;
};

/// Demands nothing.
VerifyPolicy policy_trusting(std::span<const TrustedServer> servers);

enum class Provenance : std::uint8_t {
  offline,
  /// A trusted server says that it received the inputs in real time.
  witnessed,
};

std::string_view name_of(Provenance provenance);

/// The rest is filled in as far as verifying got.
struct Verdict {
  /// Why the file is refused, unless it is verified.
  std::optional<Error> reason;
  /// The file is no replay, is from a later version, or is longer than the policy allows. That is
  /// not evidence of a forgery.
  bool unchecked = false;
  std::optional<Replay> replay;
  std::optional<Seal> seal;
  std::optional<Resimulation> simulation;
  bool signer_trusted = false;
  Provenance provenance = Provenance::offline;

  bool verified() const { return !reason; }
  /// Whether the driver or a trusted server signed. Any other signer can name anybody's key.
  bool driver_proved() const { return verified() && (signer_trusted || seal->signed_by_driver); }
};

/// One of the cheap checks: the track and the cars have the ids that the file names and the policy
/// demands.
Status check_content(const Replay& replay, const VerifyPolicy& policy);

/// The cheap checks come first, so only a well-formed and well-signed file is simulated.
Verdict verify(const ReplaySource& source, const VerifyPolicy& policy,
               const ProgressCallback& on_progress = {});

struct VerifyJob {
  /// An error leaves the file unchecked.
  Result<ReplaySource> source;
  ProgressCallback on_progress;
  std::function<void(Verdict)> on_verdict;
};

/// Verifies files on this thread until `next_job` has no more. Each gets the verdict that `verify`
/// would give it, but not in their order. Files are stepped together, which is faster for those of
/// one track and car: another is opened whenever those in hand have fewer than `seats` seats, which
/// must be at least 1.
void verify_together(const std::function<std::optional<VerifyJob>()>& next_job,
                     const VerifyPolicy& policy, std::size_t seats);

}  // namespace chicane
