// Tells the tracks and cars that a user knows from their namesakes. Anyone can give a faster car
// the name `gt`, and its lap is still a true record, so a verdict has to say which car it was.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/formats/content/canonical/content_id.hpp"
#include "shared/physics/world/world.hpp"

namespace chicane {

enum class ContentKind : std::uint8_t { track, car };

/// Why a user knows a track or a car.
enum class ContentOrigin : std::uint8_t {
  builtin,
  /// The server of the page has it.
  hosted,
  /// `--track` or `--car` names it.
  demanded,
};

std::string_view name_of(ContentKind kind);
std::string_view name_of(ContentOrigin origin);

struct NamedContent {
  ContentKind kind = ContentKind::track;
  std::string name;
  ContentId id{};
};

struct KnownContent {
  ContentOrigin origin = ContentOrigin::builtin;
  NamedContent content;
};

struct Recognition {
  NamedContent content;
  /// The known one that has its id, under whatever name.
  std::optional<KnownContent> same_as;
  /// A known one that has its name, or one much like it, but another id.
  std::optional<KnownContent> namesake_of;
};

std::span<const KnownContent> builtin_content();

/// The built-in ones are always known, and come before `also_known`.
Recognition recognise(NamedContent content, std::span<const KnownContent> also_known);

/// For the track, and then each car. Their ids are worked out afresh, whatever a file claims.
std::vector<Recognition> recognise_content(const Scene& scene,
                                           std::span<const KnownContent> also_known = {});

/// `gt [a079d257c6794f2a]`: the name, and the start of the id.
std::string describe_content(const NamedContent& content);

/// `the built-in gt`.
std::string describe_known(const KnownContent& known);

/// A clause that says what a namesake is not, and what it is if that is known.
std::optional<std::string> namesake_warning(const Recognition& recognition);

}  // namespace chicane
