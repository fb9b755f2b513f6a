#include "shared/formats/content/cars/load_car.hpp"

#include <array>
#include <filesystem>
#include <ranges>

#include <fmt/format.h>

#include "shared/base/files.hpp"
#include "shared/base/format.hpp"
#include "shared/formats/content/canonical/car_codec.hpp"
#include "shared/formats/content/cars/car_file.hpp"
#include "shared/text/text.hpp"
#include "shared/text/text_file.hpp"
#include "shared/text/toml_table.hpp"

namespace chicane {
namespace {

/// The name and the TOML of each.
constexpr auto builtin_cars = std::to_array<std::pair<std::string_view, std::string_view>>({
#include "embedded/cars.inc"
});

/// A car goes through its canonical form, so it is the very car that a client or a replay gets.
Result<CarModel> import_text(const TextFile& file, std::vector<std::string>& warnings) {
  const Result<CarSpec> spec = parse_car(file, warnings);
  CHICANE_TRY(spec);
  return decode_car(encode_car(*spec));
}

Result<CarModel> import_file(ByteView bytes, const std::string& path,
                             std::vector<std::string>& warnings) {
  if (is_encoded_car(bytes)) {
    return decode_car(bytes);
  }
  if (lower_case(path).ends_with(".tir")) {
    return fail("this is a tyre; expected a car file that names it with file = \"...\"");
  }
  const Result<TextFile> text = decode_text(bytes, path);
  CHICANE_TRY(text);
  return import_text(*text, warnings);
}

Result<std::shared_ptr<const CarModel>> share(Result<CarModel> car, std::string_view name) {
  if (!car) {
    return within(printable(name), car.error());
  }
  return std::make_shared<const CarModel>(*std::move(car));
}

}  // namespace

std::vector<std::string> builtin_car_names() {
  const auto names = std::views::keys(builtin_cars);
  return {names.begin(), names.end()};
}

std::string_view builtin_car_source(std::string_view name) {
  for (const auto& [builtin, toml] : builtin_cars) {
    if (builtin == name) {
      return toml;
    }
  }
  return {};
}

Result<std::shared_ptr<const CarModel>> load_car(const std::string& name_or_path,
                                                 std::vector<std::string>& warnings) {
  if (const std::string_view toml = builtin_car_source(name_or_path); !toml.empty()) {
    return share(import_text({std::string(toml), name_or_path}, warnings), name_or_path);
  }
  if (std::error_code error; !std::filesystem::exists(name_or_path, error) && !error) {
    return fail("{}: no such car; expected a file or one of {}", printable(name_or_path),
                fmt::join(builtin_car_names(), ", "));
  }
  const Result<Bytes> bytes = read_file(name_or_path, max_toml_bytes);
  CHICANE_TRY(bytes);
  return share(import_file(*bytes, name_or_path, warnings), name_or_path);
}

}  // namespace chicane
