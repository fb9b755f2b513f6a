// A car in TOML or canonical form. One that is accepted must reach a client as it is.
#include "shared/formats/content/canonical/car_codec.hpp"
#include "shared/formats/content/cars/car_file.hpp"
#include "shared/text/text_file.hpp"
#include "tests/fuzz/reader_checks.hpp"

namespace chicane {
namespace {

Result<CarSpec> read_spec(ByteView bytes) {
  if (is_encoded_car(bytes)) {
    const Result<CarModel> car = decode_car(bytes);
    return car ? Result<CarSpec>(car->spec()) : car.error();
  }
  const Result<TextFile> text = decode_text(bytes, "fuzzed");
  return text ? parse_car(text->text) : text.error();
}

}  // namespace
}  // namespace chicane

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace chicane;
  const Result<CarSpec> spec = read_spec({data, size});
  test::require_readable(spec);
  if (spec) {
    const Result<CarModel> sent = decode_car(encode_car(*spec));
    test::require(sent && simulated_values(sent->spec()) == simulated_values(*spec),
                  "the car has changed");
  }
  return 0;
}
