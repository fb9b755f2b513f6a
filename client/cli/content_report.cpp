#include "client/cli/content_report.hpp"

#include <algorithm>

#include "shared/base/format.hpp"

namespace chicane {
namespace {

Json known_json(const std::optional<KnownContent>& known) {
  if (!known) {
    return {};
  }
  return {{"origin", name_of(known->origin)},
          {"name", known->content.name},
          {"id", format_hex(known->content.id)}};
}

}  // namespace

bool has_namesake(std::span<const Recognition> content) {
  return std::ranges::any_of(content,
                             [](const Recognition& item) { return item.namesake_of.has_value(); });
}

std::string_view verified_heading(std::span<const Recognition> content) {
  return has_namesake(content) ? "verified, with a warning" : "verified";
}

std::string namesake_lines(std::span<const Recognition> content) {
  std::string lines;
  for (const Recognition& item : content) {
    if (const std::optional<std::string> warning = namesake_warning(item)) {
      lines += fmt::format("  WARNING: {}\n", *warning);
    }
  }
  return lines;
}

Json content_json(std::span<const Recognition> content) {
  Json fields{{"content", Json::array()}, {"warnings", Json::array()}};
  for (const Recognition& item : content) {
    fields["content"].push_back({{"kind", name_of(item.content.kind)},
                                 {"name", item.content.name},
                                 {"id", format_hex(item.content.id)},
                                 {"same_as", known_json(item.same_as)},
                                 {"namesake_of", known_json(item.namesake_of)}});
    if (const std::optional<std::string> warning = namesake_warning(item)) {
      fields["warnings"].push_back(*warning);
    }
  }
  return fields;
}

std::string describe_id(const Recognition& recognition) {
  return fmt::format("{} ({})", format_hex(recognition.content.id),
                     recognition.same_as ? describe_known(*recognition.same_as) : "not built in");
}

}  // namespace chicane
