// Verifies a file and recognises its content, exactly as `chicane verify` does.
#include <utility>

#include "client/web/wasm/view_call.hpp"
#include "shared/base/format.hpp"
#include "shared/formats/replay/episode_text.hpp"
#include "shared/formats/replay/known_content.hpp"
#include "shared/formats/replay/verify.hpp"

CHICANE_IMPORT(void, report_progress)(double share);

namespace chicane {
namespace {

std::vector<KnownContent> hosted_content;

void reply_content(const Replay& replay) {
  const WorldSettings& settings = replay.header.settings;
  reply::number("damage", static_cast<int>(settings.damage));
  reply::flag("absAllowed", settings.abs_allowed);
  reply::flag("tcsAllowed", settings.tcs_allowed);
  reply::number("physicsRevision", replay.versions.physics);
  reply_named("track", replay.scene.track->spec().name, replay.track_id);
  const auto cars = reply::list("cars");
  for (std::size_t model = 0; model < replay.car_ids.size(); ++model) {
    reply_named("", replay.scene.models[model]->spec().name, replay.car_ids[model]);
  }
}

void reply_drivers(const Replay& replay) {
  const auto drivers = reply::list("drivers");
  for (const Identity& driver : distinct_drivers(replay.entrants)) {
    const auto object = reply::object();
    reply::text("name", driver.name);
    reply::text("key", format_hex(driver.key));
    reply::flag("bot", driver.bot);
  }
}

/// Only what has been proved, so that a refused file's claims are never taken for results.
void reply_proof(const Verdict& verdict) {
  const Replay& replay = *verdict.replay;
  const auto proof = reply::object("proof");
  reply::text("id", format_hex(verdict.seal->digest));
  reply::text("provenance", name_of(verdict.provenance));
  reply::text("signer", format_hex(replay.header.signer));
  reply::flag("signerTrusted", verdict.signer_trusted);
  reply::flag("driverProved", verdict.driver_proved());
  reply::text("finalHash", format_hash(verdict.simulation->final_hash));
  reply::number("ticks", static_cast<double>(verdict.simulation->ticks));
  reply_content(replay);
  reply_drivers(replay);
  if (replay.header.episode) {
    const auto changes = reply::list("episodeChanges");
    for (const std::string& change : episode_changes(replay)) {
      reply::text("", change);
    }
  }
  if (const std::optional<Lap>& lap = verdict.simulation->lap) {
    reply::seconds("lapS", lap->time_us);
  }
}

Result<NamedContent> content_argument() {
  // An id is written as a key is.
  const Result<ContentId> id = parse_public_key(argument::text("id"));
  if (!id) {
    return fail("the id of a track or a car is malformed; expected 64 hex digits");
  }
  const bool is_track = argument::text("kind") == name_of(ContentKind::track);
  return NamedContent{is_track ? ContentKind::track : ContentKind::car, argument::text("name"),
                      *id};
}

}  // namespace

CHICANE_CALL(verify_file) {
  VerifyPolicy policy;
  if (const Result<PublicKey> key = parse_public_key(argument::text("trustedKey"))) {
    policy.trusted.push_back(*key);
  }
  const Verdict verdict = verify(memory_source(argument::bytes("file")), policy, report_progress);
  if (verdict.verified()) {
    reply_proof(verdict);
  } else {
    const auto refusal = reply::object("refusal");
    reply::text("reason", verdict.reason->message);
    reply::flag("unchecked", verdict.unchecked);
  }
  return {};
}

CHICANE_CALL(hosted_clear) {
  hosted_content.clear();
  return {};
}

CHICANE_CALL(hosted_add) {
  Result<NamedContent> content = content_argument();
  CHICANE_TRY(content);
  hosted_content.push_back({ContentOrigin::hosted, *std::move(content)});
  return {};
}

CHICANE_CALL(content_recognise) {
  Result<NamedContent> content = content_argument();
  CHICANE_TRY(content);
  const Recognition found = recognise(*std::move(content), hosted_content);
  if (found.same_as) {
    reply::text("sameAs", describe_known(*found.same_as));
  }
  if (const std::optional<std::string> warning = namesake_warning(found)) {
    const auto namesake = reply::object("namesake");
    reply::text("of", describe_known(*found.namesake_of));
    reply::text("warning", *warning);
  }
  return {};
}

}  // namespace chicane
