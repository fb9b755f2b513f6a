#include "shared/formats/content/canonical/car_codec.hpp"

#include <utility>
#include <vector>

#include "schemas/car_generated.h"
#include "shared/base/flat_buffers.hpp"
#include "shared/base/format.hpp"
#include "shared/physics/vehicle/car_fields.hpp"

namespace chicane {
namespace {

constexpr std::uint16_t car_format_version = 1;

/// Keeps a car's id apart from that of anything else with the same bytes.
constexpr std::string_view car_id_prefix = "chicane car 1\n";

/// Two cars with one id must give the same bits, so -0 is neither stored nor loaded.
float without_negative_zero(float value) {
  return value == 0 ? 0 : value;
}

void append_field(std::vector<float>& numbers, float value) {
  numbers.push_back(without_negative_zero(value));
}

void append_field(std::vector<float>& numbers, const std::vector<float>& list) {
  append_field(numbers, static_cast<float>(list.size()));
  for (const float value : list) {
    append_field(numbers, value);
  }
}

class NumberReader {
 public:
  explicit NumberReader(const flatbuffers::Vector<float>& numbers) : numbers_(&numbers) {}

  void read(float& value) {
    sound_ = sound_ && next_ < numbers_->size();
    value = sound_ ? without_negative_zero(numbers_->Get(next_++)) : 0;
  }

  void read(std::vector<float>& list) {
    float length = 0;
    read(length);
    sound_ = sound_ && length >= 0 && length <= static_cast<float>(numbers_->size());
    list.resize(sound_ ? static_cast<std::size_t>(length) : 0);
    sound_ = sound_ && static_cast<float>(list.size()) == length;
    for (float& value : list) {
      read(value);
    }
  }

  bool read_all() const { return sound_ && next_ == numbers_->size(); }

 private:
  const flatbuffers::Vector<float>* numbers_;
  flatbuffers::uoffset_t next_ = 0;
  bool sound_ = true;
};

std::vector<float> numbers_of(const CarSpec& spec) {
  std::vector<float> numbers;
  for_each_field(spec, [&](const std::string& /*table*/, const Field& /*field*/,
                           const auto& value) { append_field(numbers, value); });
  return numbers;
}

/// The budget tyre is the same on both sides.
bool is_measured_on_right(TyreModel model, bool stated) {
  return model == TyreModel::magic_formula && stated;
}

Result<CarSpec> read_spec(const schema::Car& stored) {
  CarSpec spec;
  spec.name = stored.name()->str();
  if (!is_car_name(spec.name)) {
    return fail("the car's name is not printable text of at most {} bytes", max_car_name_bytes);
  }
  spec.tyre_model = static_cast<TyreModel>(stored.tyre_model());
  if (spec.tyre_model > TyreModel::budget) {
    return fail("the car has tyre model {}; expected 0 or 1", stored.tyre_model());
  }
  spec.front.tyre.measured_on_right =
      is_measured_on_right(spec.tyre_model, stored.front_measured_on_right());
  spec.rear.tyre.measured_on_right =
      is_measured_on_right(spec.tyre_model, stored.rear_measured_on_right());

  spec.tank_kg = stored.tank_kg();

  NumberReader reader(*stored.numbers());
  for_each_field(spec, [&](const std::string& /*table*/, const Field& /*field*/, auto& value) {
    reader.read(value);
  });
  if (!reader.read_all()) {
    return fail("the car is damaged: it has too few numbers, or too many");
  }
  return spec;
}

}  // namespace

bool is_car_name(std::string_view name) {
  return name.size() <= max_car_name_bytes && printable(name) == name;
}

Bytes encode_car(const CarSpec& spec) {
  Builder builder;
  const auto name = builder.CreateString(spec.name);
  const auto numbers = builder.CreateVector(numbers_of(spec));
  const auto root = schema::CreateCar(
      builder, car_format_version, name, static_cast<std::uint8_t>(spec.tyre_model),
      spec.front.tyre.measured_on_right, spec.rear.tyre.measured_on_right, numbers, spec.tank_kg);
  return finish_buffer(builder, root, schema::CarIdentifier());
}

Result<CarModel> decode_car(ByteView bytes) {
  if (!is_encoded_car(bytes)) {
    return fail("this is not a canonical car");
  }
  if (bytes.size() > max_encoded_car_bytes) {
    return fail("the car has {} bytes; expected at most {}", bytes.size(), max_encoded_car_bytes);
  }
  const Bytes aligned(bytes.begin(), bytes.end());
  const auto* stored = verified_root<schema::Car>(aligned, schema::CarIdentifier());
  if (stored == nullptr) {
    return fail("the car is damaged or cut short");
  }
  if (stored->version() != car_format_version) {
    return fail("the car is of format version {}; this Chicane reads version {}", stored->version(),
                car_format_version);
  }
  Result<CarSpec> spec = read_spec(*stored);
  CHICANE_TRY(spec);
  return CarModel::build(*std::move(spec));
}

bool is_newer_car(ByteView bytes) {
  const Bytes aligned(bytes.begin(), bytes.end());
  const auto* stored = verified_root<schema::Car>(aligned, schema::CarIdentifier());
  return stored != nullptr && stored->version() > car_format_version;
}

bool is_encoded_car(ByteView bytes) {
  return bytes.size() >= sizeof(flatbuffers::uoffset_t) + flatbuffers::kFileIdentifierLength &&
         schema::CarBufferHasIdentifier(bytes.data());
}

Bytes simulated_values(const CarSpec& spec) {
  Bytes out(car_id_prefix.begin(), car_id_prefix.end());
  append_little_endian(out, spec.tyre_model);
  for (const AxleSpec* axle : {&spec.front, &spec.rear}) {
    out.push_back(is_measured_on_right(spec.tyre_model, axle->tyre.measured_on_right) ? 1 : 0);
  }
  for (const float number : numbers_of(spec)) {
    append_little_endian(out, number);
  }
  return out;
}

}  // namespace chicane
