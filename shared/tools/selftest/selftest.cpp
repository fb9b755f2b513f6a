#include "shared/tools/selftest/selftest.hpp"

#include <array>

#include "shared/base/format.hpp"
#include "shared/formats/replay/resimulate.hpp"
#include "shared/tools/selftest/arithmetic.hpp"

namespace chicane {
namespace {

/// Every physics revision rests on these functions, so a better one takes a new name.
constexpr std::uint64_t pinned_arithmetic_hash = 0x97c18828598f0db5U;

SelfCheck check_arithmetic() {
  SelfCheck check{
      .name = "arithmetic", .pinned_hash = pinned_arithmetic_hash, .hash = arithmetic_hash()};
  if (check.hash != check.pinned_hash) {
    check.fault = fail("the hash is {}; expected {}", format_hash(check.hash),
                       format_hash(check.pinned_hash));
  }
  return check;
}

}  // namespace

SelfCheck check_golden_replay(const GoldenReplay& golden, SimdPath path) {
  const Result<Replay> replay = open_replay(golden.source());
  if (!replay) {
    return {.name = golden.name, .path = path, .fault = replay.error()};
  }
  const Resimulation result = resimulate(*replay, {}, path);
  if (!result.fault && result.results_hash != golden.results_hash) {
    return {.name = golden.name,
            .path = path,
            .pinned_hash = golden.results_hash,
            .hash = result.results_hash,
            .fault = fail("the cars moved as recorded, but the times or standings differ")};
  }
  return {.name = golden.name,
          .path = path,
          .pinned_hash = replay->final_hash,
          .hash = result.final_hash,
          .fault = result.fault};
}

std::vector<SelfCheck> run_selftest(std::span<const SimdPath> paths) {
  std::vector<SelfCheck> checks{check_arithmetic()};
  for (const SimdPath path : paths) {
    for (const GoldenReplay& golden : golden_replays()) {
      checks.push_back(check_golden_replay(golden, path));
    }
  }
  return checks;
}

Status selftest_status(std::span<const SelfCheck> checks) {
  for (const SelfCheck& check : checks) {
    if (check.fault) {
      return fail(
          "the self-test failed, so this build or machine would not simulate as others do "
          "({} on the {} path: {}); see docs/determinism.md",
          check.name, name_of(check.path), check.fault->message);
    }
  }
  return {};
}

Status quick_selftest() {
  return selftest_status(run_selftest(std::array{default_simd_path()}));
}

}  // namespace chicane
