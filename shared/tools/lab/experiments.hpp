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

}  // namespace chicane::lab
