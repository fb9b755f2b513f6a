#include "client/cli/tournament/entrant_command.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <set>
#include <sstream>

#include <unistd.h>

#include "client/cli/tournament/child_process.hpp"
#include "shared/base/format.hpp"
#include "shared/text/spelling.hpp"

namespace chicane {
namespace {

namespace fs = std::filesystem;

bool is_executable(const fs::path& file) {
  std::error_code ignored;
  return fs::is_regular_file(file, ignored) && access(file.c_str(), X_OK) == 0;
}

/// As `posix_spawnp` looks for it.
bool can_run(const std::string& program, const fs::path& folder) {
  if (program.find('/') != std::string::npos) {
    return is_executable(folder / program);
  }
  std::istringstream path(entrants_path());
  for (std::string entry; std::getline(path, entry, ':');) {
    if (is_executable(folder / entry / program)) {
      return true;
    }
  }
  return false;
}

std::string describe_missing(const std::string& program, const fs::path& folder) {
  std::error_code ignored;
  if (is_executable(folder / program)) {
    return fmt::format("the program '{0}' is not on PATH; did you mean './{0}'?", program);
  }
  if (fs::exists(folder / program, ignored)) {
    return fmt::format("'{}' is not an executable file", program);
  }
  const bool has_space = program.find(' ') != std::string::npos;
  return fmt::format("the program '{}' is not found{}", program,
                     has_space ? "; each argument must be an item of its own" : "");
}

/// Whether `typed` is the mark with a slip or two, in another case, or cut short as in `{addr}`.
bool resembles(std::string typed, std::string_view mark) {
  constexpr std::size_t characters_per_slip = 4;
  constexpr std::size_t shortest_stem = 4;  // A brace and three letters.
  if (typed == mark || typed.size() > 2 * mark.size()) {
    return false;
  }
  std::ranges::transform(typed, typed.begin(), [](unsigned char c) { return std::tolower(c); });
  const std::string_view stem = std::string_view(typed).substr(0, typed.size() - 1);
  return edit_distance(typed, mark) <= mark.size() / characters_per_slip ||
         (stem.size() >= shortest_stem && mark.starts_with(stem));
}

/// With their braces. A shell's `${VARIABLE}` is none.
std::set<std::string> placeholders_in(const std::vector<std::string>& command) {
  std::set<std::string> found;
  for (const std::string& word : command) {
    for (std::size_t open = word.find('{'); open != std::string::npos;
         open = word.find('{', open + 1)) {
      const std::size_t close = word.find_first_of("{}", open + 1);
      if (close != std::string::npos && word[close] == '}' &&
          (open == 0 || word[open - 1] != '$')) {
        found.insert(word.substr(open, close - open + 1));
      }
    }
  }
  return found;
}

}  // namespace

std::string entrants_path() {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): only a keeper sets variables, in its own process.
  const char* path = std::getenv("PATH");
  return fmt::format("{}:{}", path != nullptr ? path : "/usr/bin:/bin", program_folder().string());
}

std::vector<std::string> doubts_about(const TournamentEntrant& entrant, const fs::path& folder) {
  std::vector<std::string> doubts;
  if (const std::string program = entrant.command_for(address_mark).front();
      !can_run(program, folder)) {
    doubts.push_back(describe_missing(program, folder));
  }
  for (const std::string& typed : placeholders_in(entrant.command)) {
    for (const std::string_view mark : {address_mark, name_mark}) {
      if (resembles(typed, mark)) {
        doubts.push_back(fmt::format("{} is no placeholder; did you mean {}?", typed, mark));
      }
    }
  }
  if (std::ranges::none_of(entrant.command, [](const std::string& word) {
        return word.find(address_mark) != std::string::npos;
      })) {
    doubts.push_back(
        fmt::format("its command has no {}, so it is not told where to join", address_mark));
  }
  return doubts;
}

}  // namespace chicane
