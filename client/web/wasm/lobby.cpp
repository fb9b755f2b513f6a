// What the menus ask: keys, names, tokens, results, and the shape of a track.
#include <cmath>
#include <ranges>

#include "client/web/wasm/flatten.hpp"
#include "client/web/wasm/view_call.hpp"
#include "shared/base/format.hpp"
#include "shared/crypto/key_file.hpp"
#include "shared/crypto/member_token.hpp"
#include "shared/formats/content/canonical/track_codec.hpp"
#include "shared/race/classification.hpp"

namespace chicane {
namespace {

Standing standing_argument(FieldName laps, FieldName total_s, FieldName penalty_s) {
  return {.laps = argument::index(laps),
          .total_us = std::llround(argument::number(total_s) * 1e6),
          .penalty_us = std::llround(argument::number(penalty_s) * 1e6)};
}

}  // namespace

CHICANE_CALL(key_generate) {
  reply::text("secret", format_hex(KeyPair::generate().seed()));
  return {};
}

CHICANE_CALL(key_describe) {
  const Result<KeyPair> key = key_argument();
  CHICANE_TRY(key);
  reply::text("publicKey", format_hex(key->public_key()));
  return {};
}

CHICANE_CALL(key_file_read) {
  const Result<NamedKey> named = parse_key_file(argument::text("text"));
  CHICANE_TRY(named);
  reply::text("secret", format_hex(named->key.seed()));
  reply::text("name", named->name);
  return {};
}

CHICANE_CALL(key_file_write) {
  const Result<KeyPair> key = key_argument();
  CHICANE_TRY(key);
  reply::text("text", format_key_file({*key, argument::text("name")}));
  return {};
}

CHICANE_CALL(name_check) {
  return check_name(argument::text("name"));
}

CHICANE_CALL(member_token) {
  const std::string lines = argument::text("passwordLines");
  std::vector<std::string> passwords;
  for (const auto line : std::views::split(lines, '\n')) {
    passwords.emplace_back(line.begin(), line.end());
  }
  reply::text("token", make_member_token(argument::text("challenge"), passwords));
  return {};
}

CHICANE_CALL(result_laps) {
  const Standing driver = standing_argument("laps", "totalS", "penaltyS");
  const Standing winner = standing_argument("winnerLaps", "winnerTotalS", "winnerPenaltyS");
  const Standing unpenalised{.laps = driver.laps, .total_us = driver.total_us - driver.penalty_us};
  const auto laps_behind = [&](const Standing& other) {
    return static_cast<double>(gap_to_winner(SessionKind::race, driver, other).laps);
  };
  reply::number("lapsDown", laps_behind(winner));
  reply::number("lapsLost", laps_behind(unpenalised));
  return {};
}

CHICANE_CALL(track_describe) {
  const Result<Track> track = decode_track(argument::bytes("track"));
  CHICANE_TRY(track);
  reply::floats("shape", flatten_track(*track));
  return {};
}

}  // namespace chicane
