// What `--svg` may name.
#pragma once

#include <string>

#include "shared/base/result.hpp"

namespace chicane {

/// The name ends in .svg, or has no ending, so that a plot replaces no other kind of file.
Status check_plot_file(const std::string& path);

/// The folder is there already, or its name is not that of a file.
Status check_plot_folder(const std::string& path);

}  // namespace chicane
