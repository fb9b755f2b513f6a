#include "shared/formats/content/cars/car_table.hpp"

#include <algorithm>

namespace chicane {
namespace {

/// A -0 becomes 0, as in the canonical car.
float to_float(double value) {
  return static_cast<float>(value) + 0.0F;
}

}  // namespace

CarTable::CarTable(const TomlTable& top, std::string_view path) : own_(top) {
  while (!path.empty()) {
    const std::string_view name = path.substr(0, path.find('.'));
    path.remove_prefix(std::min(path.size(), name.size() + 1));
    if (name == "tyre") {
      shared_ = top;
    }
    descend(name);
  }
}

void CarTable::descend(std::string_view name) {
  only_shared_is_written_ = shared_ && shared_->has(name) && !own_.has(name);
  own_ = own_.table(name);
  if (shared_) {
    shared_ = shared_->table(name);
  }
}

bool CarTable::has(std::string_view key) const {
  return holder_of(key).has(key);
}

const TomlTable& CarTable::holder_of(std::string_view key) const {
  const bool is_shared = shared_ && shared_->has(key);
  return !own_.has(key) && (is_shared || only_shared_is_written_) ? *shared_ : own_;
}

void CarTable::read(const Field& field, float& value) const {
  if (shared_) {
    // A value that both axles override must still be a possible one.
    shared_->number(field.key, field.low, field.high, field.low);
  }
  value = to_float(holder_of(field.key).number(field.key, field.low, field.high, field.fallback));
}

void CarTable::read(const Field& field, std::vector<float>& values) const {
  for (const double value : holder_of(field.key).numbers(field.key, field.low, field.high)) {
    values.push_back(to_float(value));
  }
}

}  // namespace chicane
