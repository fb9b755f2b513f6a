// A .tir file. One that is accepted gives finite forces.
#include <cmath>

#include "shared/formats/content/cars/tir_file.hpp"
#include "shared/physics/vehicle/tyre_rig.hpp"
#include "shared/text/text_file.hpp"
#include "tests/fuzz/reader_checks.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace chicane;
  std::vector<std::string> warnings;
  const Result<TextFile> text = decode_text({data, size}, "fuzzed");
  const Result<TyreSpec> tyre = text ? parse_tir(*text, warnings) : text.error();
  test::require_readable(tyre, warnings);
  if (tyre) {
    const Vec2 force_n = steady_force_n(TyreModel::magic_formula, *tyre, {4000, 0.1F, 0.1F, 0.05F});
    test::require(std::isfinite(force_n.x) && std::isfinite(force_n.y), "a force is not finite");
  }
  return 0;
}
