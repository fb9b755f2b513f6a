/* A bot that makes its mandatory stops: alone, or with pit_stop HOST:PORT[/ROOM] on a server. */
#include <chicane.h>
#include <math.h>
#include <stdio.h>

enum { ticks_per_action = 4 };

/* Follows the road, or the way through the pit lane while it owes a stop. */
static chicane_action decide(const chicane_observation* seen, uint32_t* is_pitting) {
  const float cornering_mps2 = 7;
  const float braking_mps2 = 5;
  const float margin_m = 20;
  /* Beside the lane, it is too late to change its mind. */
  if (seen->pit_entry_m < seen->pit_exit_m) {
    *is_pitting = seen->stops_owed > 0;
  }
  const float* x = *is_pitting ? seen->pit_x_m : seen->road_x_m;
  const float* y = *is_pitting ? seen->pit_y_m : seen->road_y_m;
  float safe_mps = INFINITY;
  for (int i = 0; i < CHICANE_ROAD_POINTS; ++i) {
    const float radius_m = 1 / (fabsf(seen->road_curvature_per_m[i]) + 1e-4F);
    safe_mps =
        fminf(safe_mps, sqrtf(cornering_mps2 * radius_m + braking_mps2 * hypotf(x[i], y[i])));
  }
  if (*is_pitting) {
    /* The limiter and the stop work by themselves, but braking for the line is up to us. */
    const float gain = braking_mps2 * fmaxf(seen->pit_line_m - margin_m, 0);
    safe_mps = fminf(safe_mps, sqrtf(seen->pit_limit_mps * seen->pit_limit_mps + gain));
  }
  const float pedal = (safe_mps - seen->speed_mps) / 3;
  return (chicane_action){.steer = 10 * y[1] / (x[1] * x[1] + y[1] * y[1]) - seen->heading_rad / 4,
                          .throttle = pedal,
                          .brake = -pedal,
                          .pit_stop = *is_pitting,
                          .pit_fuel = 1,
                          .pit_tyres = CHICANE_TYRES_HARD};
}

static chicane_status race_alone(chicane_observation* seen) {
  const chicane_scene_options options = {.api_version = CHICANE_API_VERSION,
                                         .track = "oval",
                                         .race_rules = 1,
                                         .laps = 2,
                                         .fuel_rate = 5,
                                         .wear_rate = 5,
                                         .stops = 1};
  chicane_scene* scene = NULL;
  chicane_world* world = NULL;
  chicane_report report = {0};
  uint32_t is_pitting = 0;
  chicane_status status = chicane_scene_load(&options, &scene);
  if (status == CHICANE_OK) {
    status = chicane_world_make(scene, &world);
  }
  while (status == CHICANE_OK && !report.finished && !report.out) {
    chicane_world_observe(world, seen, NULL);
    const chicane_action action = decide(seen, &is_pitting);
    status = chicane_world_step(world, &action, ticks_per_action);
    chicane_world_report(world, &report);
  }
  chicane_world_free(world);
  chicane_scene_free(scene);
  return status;
}

static chicane_status race_on(const char* server, chicane_observation* seen) {
  const chicane_client_options options = {.api_version = CHICANE_API_VERSION,
                                          .leave_after_race = 1,
                                          .server = server,
                                          .name = "Stopper"};
  chicane_client* client = NULL;
  uint32_t is_pitting = 0;
  chicane_status status = chicane_client_join(&options, &client);
  while (status == CHICANE_OK) {
    status = chicane_client_wait(client, -1, seen, NULL);
    if (status == CHICANE_OK) {
      const chicane_action action = decide(seen, &is_pitting);
      status = chicane_client_act(client, &action, ticks_per_action);
    }
  }
  chicane_client_free(client);
  return status;
}

int main(int argc, char** argv) {
  chicane_observation seen = {0};
  if ((argc > 1 ? race_on(argv[1], &seen) : race_alone(&seen)) < 0) {
    fprintf(stderr, "error: %s\n", chicane_error());
    return 1;
  }
  printf("stops %.0f, owed %.0f, compound %.0f\n", seen.stops, seen.stops_owed, seen.compound);
  return 0;
}
