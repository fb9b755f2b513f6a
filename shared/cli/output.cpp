#include "shared/cli/output.hpp"

#include <cstdio>
#include <filesystem>

#include <fmt/core.h>

#include "shared/base/format.hpp"

namespace chicane {

std::string json_line(const Json& object) {
  return object.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

void print_json(const Json& object) {
  std::fputs(json_line(object).c_str(), stdout);
  std::fflush(stdout);
}

void print_warning(std::string_view message) {
  fmt::print(stderr, "warning: {}\n", printable(message));
}

Status check_spares_inputs(std::string_view flag, std::string_view output,
                           std::initializer_list<std::string_view> inputs) {
  for (const std::string_view input : inputs) {
    if (std::error_code absent; std::filesystem::equivalent(input, output, absent)) {
      return fail("{}: {} would overwrite a file that this command reads; expected another name",
                  output, flag);
    }
  }
  return {};
}

Status finish_output() {
  const bool written = std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
  return written ? Status() : fail("cannot write to standard output");
}

}  // namespace chicane
