// The numbers of the models in a vector. Each car has its own, so any models can share one.
#pragma once

#include <type_traits>

#include "shared/physics/math/lanes.hpp"
#include "shared/physics/vehicle/car_model.hpp"

namespace chicane {
inline namespace CHICANE_ISA {

/// A vector of one car reads its model's numbers where they lie.
using Rate = std::conditional_t<cars_per_vector == 1, Quad, Real>;

struct ModelLanes {
  const TyreRates<Rate>& tyres;
  const SuspensionRates<Rate>& suspension;
  const Driveline<Rate>& drive;
  const BodyRates<Rate>& body;
};

inline Vector3<Real> to_lanes(const Vector3<Rate>& a) {
  return {a.x, a.y, a.z};
}

/// Keeps the lanes of the last models that it gathered, since the next vector mostly has the same.
class ModelCache {
 public:
  /// They last until the next call.
  ModelLanes gather(const Pack<const CarModel>& models) {
    const bool is_kept = models == models_;
    models_ = models;
    return {joined(&CarModel::tyres, is_kept, tyres_),
            joined(&CarModel::suspension, is_kept, suspension_),
            joined(&CarModel::drive, is_kept, drive_), joined(&CarModel::body, is_kept, body_)};
  }

 private:
  template <class Part, template <class> class Record>
  const Record<Rate>& joined(Part part, bool is_kept, Record<Real>& lanes) const {
    const auto records = parts_of(
        models_, [=](const CarModel& model) -> const Record<Quad>* { return &(model.*part)(); });
    if constexpr (cars_per_vector == 1) {
      return *records.front();
    } else {
      if (!is_kept) {
        gather_record(records, lanes);
      }
      return lanes;
    }
  }

  Pack<const CarModel> models_{};
  TyreRates<Real> tyres_;
  SuspensionRates<Real> suspension_;
  Driveline<Real> drive_;
  BodyRates<Real> body_;
};

}  // namespace CHICANE_ISA
}  // namespace chicane
