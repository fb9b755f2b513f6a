#include "client/capi/boundary.hpp"

#include <array>
#include <cstdio>

#include "client/join/join_options.hpp"
#include "shared/base/format.hpp"
#include "shared/cli/simd_variable.hpp"

namespace chicane {
namespace {

/// Of a fixed size, so that running out of memory can be reported too.
thread_local std::array<char, 4096> latest_error{};

void keep_error(const char* prefix, const char* text) {
  std::snprintf(latest_error.data(), latest_error.size(), "%s%s", prefix, text);
}

}  // namespace

void refuse(const Error& error, chicane_status status) {
  keep_error("", printable(error.message).c_str());
  throw RefusedCall(status);
}

void require(const Status& checked, chicane_status status) {
  if (!checked) {
    refuse(checked.error(), status);
  }
}

chicane_status report_exception(const char* what) noexcept {
  keep_error("the system failed: ", what);
  return CHICANE_SYSTEM_ERROR;
}

void prepare_api(std::uint32_t api_version) {
  if (api_version == 0) {
    refuse(fail("`api_version` is 0; expected CHICANE_API_VERSION"));
  }
  if (api_version > CHICANE_API_VERSION) {
    refuse(fail("`api_version` is {}, which needs a later library; this one knows up to {}",
                api_version, CHICANE_API_VERSION));
  }
  static const Status simd = apply_simd_variable();
  require(simd);
}

std::string driver_name(const char* name) {
  std::string given = text_or(name, JoinOptions().name);
  if (const Status checked = check_name(given); !checked) {
    refuse(within("`name`", checked.error()));
  }
  return given;
}

}  // namespace chicane

const char* chicane_error() {
  return chicane::latest_error.data();
}

const char* chicane_version() {
  return CHICANE_VERSION;
}
