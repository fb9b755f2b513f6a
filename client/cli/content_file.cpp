#include "client/cli/content_file.hpp"

#include <algorithm>
#include <array>

#include "shared/base/files.hpp"
#include "shared/base/format.hpp"
#include "shared/text/text.hpp"

namespace chicane {

Status save_content(const std::string& path, std::string_view kind, std::string_view builtin_toml,
                    ByteView canonical) {
  constexpr std::array text_extensions{".toml", ".csv", ".geojson", ".json", ".gpx",
                                       ".kml",  ".osm", ".xml",     ".tir",  ".svg"};
  const std::string extension = lower_case(std::filesystem::path(path).extension().string());
  if (extension == ".toml" && !builtin_toml.empty()) {
    // It is given out to be edited, so the same command again must not undo that work.
    const Result<Bytes> there = read_file(path, builtin_toml.size());
    if (std::error_code absent; std::filesystem::is_regular_file(path, absent) &&
                                std::filesystem::file_size(path, absent) > 0 &&
                                !(there && std::ranges::equal(*there, bytes_of(builtin_toml)))) {
      return fail("{}: --out would overwrite another source; expected a new name", printable(path));
    }
    return write_file(path, builtin_toml);
  }
  if (std::ranges::count(text_extensions, extension) > 0) {
    return fail(
        "{0}: --out saves a binary file, or the TOML of a built-in {1} that no flag changes; "
        "expected a name that ends in .{1}",
        printable(path), kind);
  }
  return write_file(path, canonical);
}

}  // namespace chicane
