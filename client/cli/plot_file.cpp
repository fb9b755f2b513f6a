#include "client/cli/plot_file.hpp"

#include <filesystem>

#include "shared/base/format.hpp"
#include "shared/text/text.hpp"

namespace chicane {

Status check_plot_file(const std::string& path) {
  const std::string extension = lower_case(std::filesystem::path(path).extension().string());
  if (!extension.empty() && extension != ".svg") {
    return fail("{}: --svg saves an SVG drawing; expected a name that ends in .svg",
                printable(path));
  }
  return {};
}

Status check_plot_folder(const std::string& path) {
  if (std::error_code absent;
      std::filesystem::path(path).has_extension() && !std::filesystem::is_directory(path, absent)) {
    return fail(
        "{}: --svg names a folder here; expected a name with no ending, or one that ends in /",
        printable(path));
  }
  return {};
}

}  // namespace chicane
