#pragma once

#include "shared/tools/lab/lab.hpp"

namespace chicane::lab {

// frame_rate.cpp
Report frame_rate();

// clock.cpp
Report clock();

// integrator.cpp
Report heun();
Report rough_15hz();
Report landing();
Report kerbs();

// tyres.cpp
Report magic_formula();
Report budget_tyre();
Report temperature();
Report relaxation();

// low_speed.cpp
Report standstill();
Report launch();

// handling.cpp
Report breakaway();
Report surfaces();
Report drift();

// chassis.cpp
Report weight_transfer();
Report anti_lock();

// real_car.cpp
Report real_car();

// air.cpp
Report downforce();
Report slipstream();
Report boost();

// contact.cpp
Report tunnelling();
Report impact();
Report damage();

// fuel_and_wear.cpp
Result<Report> fuel(const TrackRef& circuit);
Result<Report> tyre_wear(const TrackRef& circuit);

// pit_loss.cpp
Result<Report> pit_loss(const TrackRef& circuit);

// rain.cpp
Result<Report> crossover(const TrackRef& circuit);
Result<Report> drying_line(const TrackRef& circuit);

}  // namespace chicane::lab
