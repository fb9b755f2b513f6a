#include "shared/formats/replay/known_content.hpp"

#include <algorithm>
#include <array>

#include "shared/base/format.hpp"
#include "shared/formats/content/name_likeness.hpp"

namespace chicane {
namespace {

consteval ContentId pinned_id(std::string_view digits) {
  constexpr std::string_view hex = "0123456789abcdef";
  ContentId id{};
  for (std::size_t at = 0; at < id.size(); ++at) {
    id[at] =
        static_cast<std::uint8_t>(hex.find(digits[2 * at]) * 16 + hex.find(digits[2 * at + 1]));
  }
  return id;
}

KnownContent builtin(ContentKind kind, std::string name, const ContentId& id) {
  return {ContentOrigin::builtin, {kind, std::move(name), id}};
}

/// A server may host several under one name, and none of those is a namesake of another.
std::optional<KnownContent> find_namesake(const NamedContent& content,
                                          std::span<const KnownContent> known) {
  std::optional<KnownContent> found;
  for (const KnownContent& other : known) {
    if (other.content.kind != content.kind || !look_alike(other.content.name, content.name)) {
      continue;
    }
    if (other.content.id == content.id) {
      return std::nullopt;
    }
    found = found.value_or(other);
  }
  return found;
}

std::optional<KnownContent> find_same(const NamedContent& content,
                                      std::span<const KnownContent> known) {
  const auto found = std::ranges::find_if(known, [&](const KnownContent& other) {
    return other.content.kind == content.kind && other.content.id == content.id;
  });
  return found == known.end() ? std::nullopt : std::optional(*found);
}

std::string short_id(const ContentId& id) {
  constexpr std::size_t short_id_bytes = 8;
  return format_hex(ByteView(id).first(short_id_bytes));
}

}  // namespace

std::string_view name_of(ContentKind kind) {
  return kind == ContentKind::track ? "track" : "car";
}

std::string_view name_of(ContentOrigin origin) {
  constexpr std::array<std::string_view, 3> names{"built-in", "hosted", "demanded"};
  return names[static_cast<std::size_t>(origin)];
}

// The ids are pinned because the page has no importer, and because importing a track is slow
// beside verifying a lap. A test holds them to the real ones.
std::span<const KnownContent> builtin_content() {
  using enum ContentKind;
  static const std::array content{
      builtin(track, "circuit",
              pinned_id("7c7bde53dc3ce3f8bf1aea87eb231bd1f478db13504e1fa2f148cc314c6feecf")),
      builtin(track, "gravel",
              pinned_id("de0c8511eda43927ff4507b9d48c115999e3b98f1dffef60a7b11a13056b4fbe")),
      builtin(track, "oval",
              pinned_id("8921120cc088fc63fbb1cda010a5c175aea73b65864c45f2c6f438b6187d6da8")),
      builtin(track, "proving-ground",
              pinned_id("07c8d718395b6900d57e3921a584c702d1ff17c092fbbe99bb037c64f6e884df")),
      builtin(car, "drift",
              pinned_id("817d9880ed9c90659f2ce90ae91f684af60ff7c30a746e9a9620763396a44fdb")),
      builtin(car, "formula",
              pinned_id("c7c625a65619b4947b2c13729727aa6057092dbfd969cf01f4a8d7637544ab91")),
      builtin(car, "gt",
              pinned_id("a079d257c6794f2a531fb19f02ca01e22671e3a6a700f0ad407c0423ba9a24b6")),
      builtin(car, "hyper",
              pinned_id("18bdb1b89c653081c0fae165c8f263da3f342b56410e3ff749cc855fddecb4df")),
      builtin(car, "rally",
              pinned_id("4fed1d24d7633268f0c1536b33d4c0d1e543b58ec20667a55bc94003a686cd83"))};
  return content;
}

Recognition recognise(NamedContent content, std::span<const KnownContent> also_known) {
  Recognition found{.content = std::move(content)};
  for (const std::span<const KnownContent> known : {builtin_content(), also_known}) {
    if (!found.same_as) {
      found.same_as = find_same(found.content, known);
    }
    if (!found.namesake_of) {
      found.namesake_of = find_namesake(found.content, known);
    }
  }
  return found;
}

std::vector<Recognition> recognise_content(const Scene& scene,
                                           std::span<const KnownContent> also_known) {
  const TrackSpec& track = scene.track->spec();
  std::vector found{recognise({ContentKind::track, track.name, track_id(track)}, also_known)};
  for (const auto& model : scene.models) {
    const CarSpec& car = model->spec();
    found.push_back(recognise({ContentKind::car, car.name, car_id(car)}, also_known));
  }
  return found;
}

std::string describe_content(const NamedContent& content) {
  return fmt::format("{} [{}]", printable(content.name), short_id(content.id));
}

std::string describe_known(const KnownContent& known) {
  const std::string name = printable(known.content.name);
  if (known.origin == ContentOrigin::demanded) {
    return fmt::format("the {} that --{} names", name, name_of(known.content.kind));
  }
  return known.origin == ContentOrigin::hosted ? "this server's " + name : "the built-in " + name;
}

std::optional<std::string> namesake_warning(const Recognition& recognition) {
  const auto& [content, same_as, namesake_of] = recognition;
  if (!namesake_of) {
    return std::nullopt;
  }
  return fmt::format(
      "the {} {} is not {} [{}]; it is {}", name_of(content.kind), describe_content(content),
      describe_known(*namesake_of), short_id(namesake_of->content.id),
      same_as ? describe_known(*same_as) : fmt::format("a different {}", name_of(content.kind)));
}

}  // namespace chicane
