// The numbers of the models in a vector. Each car has its own, so any models can share one.
#pragma once

#include "shared/physics/math/lanes.hpp"
#include "shared/physics/vehicle/car_model.hpp"

namespace chicane {
inline namespace CHICANE_ISA {

struct ModelLanes {
  TyreRates<Real> tyres;
  SuspensionRates<Real> suspension;
  Driveline<Real> drive;
  BodyRates<Real> body;
};

inline void gather_models(const Pack<const CarModel>& models, ModelLanes& lanes) {
  using Model = const CarModel&;
  const auto driveline = [](Model model) -> const Driveline<Quad>* { return &model.drive(); };
  gather_record(parts_of(models, [](Model model) { return &model.tyres(); }), lanes.tyres);
  gather_record(parts_of(models, [](Model model) { return &model.suspension(); }),
                lanes.suspension);
  gather_record(parts_of(models, driveline), lanes.drive);
  gather_record(parts_of(models, [](Model model) { return &model.body(); }), lanes.body);
}

}  // namespace CHICANE_ISA
}  // namespace chicane
