// What `verify` prints about one file.
#pragma once

#include <span>
#include <string>

#include "shared/cli/output.hpp"
#include "shared/crypto/key_store.hpp"
#include "shared/formats/replay/known_content.hpp"
#include "shared/formats/replay/verify.hpp"

namespace chicane {

// `entrants` has the driver of each entry.
Json standings_json(std::span<const Identity> entrants, std::span<const Standing> standings);
std::string describe_standings(std::span<const Identity> entrants,
                               std::span<const Standing> standings);

// `content` is what `recognise_content` made of a verified file.

/// A field that verifying did not get as far as is null, and so are the ids of a file that is not
/// verified.
Json verdict_json(const std::string& file, const Verdict& verdict,
                  std::span<const Recognition> content);

/// One line for a refusal, and a few for a verified file.
std::string verdict_text(const std::string& file, const Verdict& verdict,
                         std::span<const Recognition> content,
                         std::span<const TrustedServer> trusted);

}  // namespace chicane
