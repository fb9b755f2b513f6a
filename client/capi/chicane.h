/* Chicane's C API: local worlds to train a bot in, and a client to race it on a server.
 * docs/bots.md is its reference. Link with -lchicane.
 *
 * Units are SI. x is forward, y left and z up, and angles are positive to the left. Text is UTF-8.
 *
 * Zero a struct of options, set its `api_version` to CHICANE_API_VERSION, and then set what you
 * need: 0 and NULL mean the default. Structs grow only at their ends, in a later version. A handle
 * reads and writes the structs of the version that it, or its scene, was made with. So a program
 * runs on every later library without being compiled again.
 *
 * The library keeps no pointer to your memory. A handle that could not be made is set to NULL.
 * Handles can be freed in any order, and freeing NULL does nothing.
 *
 * A scene and a snapshot may be shared among threads. Any other handle is for one at a time. A
 * batch and a client have threads of their own, so the child of a fork must leave them alone. The
 * library sets no signal handler, and leaves the caller's floating-point mode as it found it. */
#ifndef CHICANE_H
#define CHICANE_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define CHICANE_API_VERSION 3

#define CHICANE_TICKS_PER_SECOND 240
#define CHICANE_RANGE_FINDERS 19
#define CHICANE_ROAD_POINTS 10
#define CHICANE_RIVALS 4
#define CHICANE_FORECASTS 6

/* Errors */

/* Errors are negative, and a later library may have more of them. A call that gives one has changed
 * no world, unless it is CHICANE_SYSTEM_ERROR. */
typedef enum chicane_status {
  CHICANE_OK = 0,
  CHICANE_NOT_YET = 1, /* The server wants no action yet. */
  CHICANE_ENDED = 2,   /* The bot has left, or the server has said goodbye. */
  CHICANE_BAD_ARGUMENT = -1,
  CHICANE_BAD_FILE = -2,      /* It cannot be read, understood or written. */
  CHICANE_NO_GHOST = -3,      /* The world has no lap that could be one. */
  CHICANE_NOT_VERIFIED = -4,  /* The file is not a true record. */
  CHICANE_NO_CONNECTION = -5, /* The server is unknown or silent, or turned the bot away. */
  CHICANE_SYSTEM_ERROR = -6   /* Out of memory, threads or sockets. Free the handle. */
} chicane_status;

/* One line on this thread's latest error. It lasts until the next. */
const char* chicane_error(void);

/* The library's release, such as "1.2.0". */
const char* chicane_version(void);

/* What a bot sees and does */

enum { CHICANE_TYRES_SOFT = 1, CHICANE_TYRES_MEDIUM, CHICANE_TYRES_HARD, CHICANE_TYRES_WET };
enum { CHICANE_PIT_ON_TRACK, CHICANE_PIT_IN_LANE, CHICANE_PIT_IN_BOX, CHICANE_PIT_SERVED };
enum { CHICANE_FLAG_NONE, CHICANE_FLAG_BLUE, CHICANE_FLAG_YELLOW, CHICANE_FLAG_SAFETY_CAR };

/* Rivals, range finders and the road are seen from above, from the car's centre. It is all floats,
 * so that it can be read as an array. */
typedef struct chicane_observation {
  float speed_mps; /* Forward. */
  float side_speed_mps;
  float yaw_rate_radps;
  float heading_rad;    /* From the road's direction to the nose. */
  float track_position; /* 0 in the middle of the road, 1 at its left edge, -1 at its right. */
  float station_m;      /* Along the centre line, from the start line. */
  float off_track;      /* 1 if all four wheels are beyond the road and its kerbs, or else 0. */
  float steer_rad;
  float engine_rpm;
  float gear;               /* -1 is reverse. */
  float boost;              /* The share that is left, from 0 to 1. */
  float slipstream;         /* From 0 to 1. */
  float damage_m;           /* The dents of the four sides, added up. */
  float wheel_speed_mps[4]; /* Front left, front right, rear left, rear right. */

  /* To the road's edge, up to 200. All are 0 while the car's centre is beyond it. */
  float range_m[CHICANE_RANGE_FINDERS];

  /* The middle of the road, at each distance ahead. */
  float road_x_m[CHICANE_ROAD_POINTS];
  float road_y_m[CHICANE_ROAD_POINTS];
  float road_curvature_per_m[CHICANE_ROAD_POINTS];
  float road_width_m[CHICANE_ROAD_POINTS];

  /* The nearest cars, nearest first. Where there is none, the distance is 200 and the rest 0. */
  float rival_distance_m[CHICANE_RIVALS];
  float rival_x_m[CHICANE_RIVALS];
  float rival_y_m[CHICANE_RIVALS];
  float rival_vx_mps[CHICANE_RIVALS]; /* Less the car's own. */
  float rival_vy_mps[CHICANE_RIVALS];

  /* From version 3, in which `off_track` is also 0 in the pit lane, its entry and its exit. */
  float fuel;         /* The share of the tank, from 0 to 1. It is 1 where no fuel burns. */
  float fuel_kg;      /* 0 where no fuel burns. */
  float fuel_laps;    /* At the car's mean use so far. At most 1,000, as where no fuel burns. */
  float compound;     /* A CHICANE_TYRES_ value, or 0 where there is no choice. */
  float tyre_wear[4]; /* From 0 when new, to 1. */
  float tyre_grip[4]; /* What compound, wear and water make of each tyre's grip: 1 in a sprint. */

  /* Each is from 0 to 1. */
  float wetness; /* Under the car. */
  float road_wetness[CHICANE_ROAD_POINTS];
  float rain;
  float rain_forecast[CHICANE_FORECASTS]; /* In 30, 60, 120, 300, 600 and 1,200 s. */

  float pit_side; /* 1 on the left, -1 on the right. Without a lane, it and the next four are 0. */
  /* Along the centre line, from 0 to a lap. */
  float pit_entry_m;
  float pit_line_m; /* Where the speed limit begins. */
  float pit_box_m;  /* Negative from the car's box to the exit. */
  float pit_exit_m;
  float pit_limit_mps; /* 1,000 without a lane. */
  /* As `road_x_m` and `road_y_m`, but leading through the lane. Follow these to make a stop. */
  float pit_x_m[CHICANE_ROAD_POINTS];
  float pit_y_m[CHICANE_ROAD_POINTS];
  float pit_phase;       /* A CHICANE_PIT_ value. */
  float service_s;       /* How much longer the crew works. */
  float speed_limit_mps; /* That holds now, in the lane or under the safety car; or else 1,000. */

  float stops;          /* Made so far. */
  float stops_owed;     /* Of the mandatory ones. */
  float drive_throughs; /* Still to be served. */
  float flag;           /* A CHICANE_FLAG_ value. */
  float laps_left;   /* With this one; in a race, the leader's. At most 1,000, as with no limit. */
  float time_left_s; /* On the session's clock, or 86,400 if it has none. */
} chicane_observation;

/* Where the sensors look. With fewer than the most, the rest of each array reads 0. */
typedef struct chicane_sensors {
  const float* range_angles_rad; /* From -pi to pi. Default: -90 to 90 degrees, in tens. */
  const float* road_ahead_m;     /* Up to 1,000. Default: 5 10 20 30 45 60 80 110 150 200. */
  uint32_t range_angle_count;
  uint32_t road_ahead_count;
} chicane_sensors;

/* How the bot is doing. On a server, the laps and the position are those confirmed so far. */
typedef struct chicane_progress {
  double time_s;        /* Since the start; negative in a countdown. */
  double distance_m;    /* Along the centre line from the start line, whole laps included. */
  double last_lap_s;    /* 0 if there is none. */
  double best_lap_s;    /* Of the valid laps; 0 if there is none. */
  double x_m, y_m, z_m; /* In the track file's coordinates. */
  float yaw_rad;
  uint32_t laps;
  uint32_t position; /* 1 leads, and the disqualified are last. 0 if it has taken no part. */
  uint32_t starts;   /* The sessions and time-trial runs that it has begun on a server. */
} chicane_progress;

enum {
  CHICANE_BUTTON_HANDBRAKE = 1 << 0,
  CHICANE_BUTTON_BOOST = 1 << 1,
  CHICANE_BUTTON_DRS = 1 << 2,
  CHICANE_BUTTON_MANUAL = 1 << 3, /* While it is held, the gearbox shifts only when told to. */
  CHICANE_BUTTON_SHIFT_UP = 1 << 4,
  CHICANE_BUTTON_SHIFT_DOWN = 1 << 5,
  CHICANE_BUTTON_REVERSE = 1 << 6,
  CHICANE_BUTTON_CLUTCH = 1 << 7,
  CHICANE_BUTTON_ABS_OFF = 1 << 8,
  CHICANE_BUTTON_TCS_OFF = 1 << 9,
  /* Below 5 m/s, puts the car back on the road and spoils its lap. In a server's time trial, it
   * begins a new run. */
  CHICANE_BUTTON_RESET = 1 << 10
};

/* A number out of range is clamped. NaN, unknown buttons and unknown tyres are refused. */
typedef struct chicane_action {
  float steer;      /* From -1, which is full lock to the right, to 1. */
  float throttle;   /* From 0 to 1. */
  float brake;      /* From 0 to 1. */
  uint32_t buttons; /* Those that are held. */

  /* From version 3: the pit request. Hold it until the car stands in its box, and the car brakes
   * for that by itself. In a countdown it chooses the fuel and tyres to start with. A sprint
   * ignores it. */
  uint32_t pit_stop;   /* 1 asks for a stop. With 0, the car drives through the lane. */
  float pit_fuel;      /* The crew fills the tank up to this share, in hundredths. */
  uint32_t pit_tyres;  /* A CHICANE_TYRES_ value, or 0 to keep the old ones. */
  uint32_t pit_repair; /* 1 asks for repairs. */
} chicane_action;

/* Scenes: a track, cars and rules, loaded once for any number of worlds */

typedef struct chicane_scene chicane_scene;

enum { CHICANE_OFF = -1, CHICANE_ON = 1 };

/* The rain changes evenly from each point to the next, and holds before and after them. */
typedef struct chicane_rain_point {
  uint32_t at_s; /* From the start, and rising. */
  float rain;    /* From 0 to 1. */
} chicane_rain_point;

typedef struct chicane_scene_options {
  uint32_t api_version;
  uint32_t opponents;   /* Built-in drivers. With the learners, up to 64. */
  const char* track;    /* A built-in name or a file, as for --track. Default: "circuit". */
  const char* car;      /* The same, as for --car. Default: "gt". */
  const char* skill;    /* Opponents': "novice", "amateur", "pro" (default), "ace" or "mixed". */
  const char* damage;   /* "off", "visual" or "full" (default). */
  const char* circuit;  /* Which of a map's laps. */
  double track_width_m; /* Wherever the file has none. */
  const chicane_sensors* sensors;

  /* From version 2. */
  uint32_t learners; /* The cars that you drive in each world. Default: 1. */
  /* 1 races as a server does: with a countdown, penalties, the marshal and the chequered flag. */
  uint32_t race_rules;
  uint32_t laps; /* After which a learner has finished. Default: no limit. */
  /* In place of `car`: up to 16, which the learners and then the opponents take in turn. */
  uint32_t car_count;
  const char* const* cars;
  /* A longer episode cannot be saved as a replay, nor its snapshot as bytes. Each step keeps 12
   * bytes for each learner until then. Up to 86,400. Default: 3,600. */
  double record_limit_s;

  /* From version 3. These are as in a room's config, and the defaults are a sprint. */
  float fuel_rate; /* A multiple of the real rate, up to 100. */
  float wear_rate;
  uint32_t stops;      /* Mandatory ones, up to 100. Only the race rules enforce them. */
  uint32_t rain_count; /* Up to 48. */
  const chicane_rain_point* rain;
  uint32_t random_rain; /* 1 draws showers from each episode's seed, in place of `rain`. */
  /* CHICANE_ON or CHICANE_OFF. By default, each comes with any of the above. */
  int32_t pit_lane;
  int32_t flags; /* They need the race rules. */
  /* Random showers are spread over this time, or that of `laps` if it is shorter. Default: that of
   * `laps`, or else 600. */
  double episode_s;
} chicane_scene_options;

/* Warnings about the files go to stderr. */
chicane_status chicane_scene_load(const chicane_scene_options* options, chicane_scene** scene);
/* Along the centre line. */
double chicane_scene_track_length_m(const chicane_scene* scene);
/* No observation lies outside these. They depend on the sensors, and are otherwise the same for all
 * scenes, unless a track is extreme. */
chicane_status chicane_scene_bounds(const chicane_scene* scene, chicane_observation* low,
                                    chicane_observation* high);
void chicane_scene_free(chicane_scene* scene);

/* Worlds. An array of actions, observations, progress or reports has one for each learner. */

typedef struct chicane_world chicane_world;
typedef struct chicane_snapshot chicane_snapshot;

/* Relative to the centre line. A place beyond a barrier is moved inside it. */
typedef struct chicane_placement {
  float station_m; /* Within 100 km of the start line; negative is before it. */
  float offset_m;
  float heading_rad; /* Within one turn. */
  float speed_mps;
} chicane_placement;

/* How an episode starts. The same start and actions give the same bits on every machine. */
typedef struct chicane_start {
  uint32_t api_version;
  /* 0: a lone car without the race rules stands at the start of a time trial's run-up. Any other
   *    field is on the grid, with the learners behind the opponents.
   * 1: the last learner on the road is there, and the other cars line up ahead, at its speed.
   * One for each learner: the opponents line up ahead of the foremost.
   * A race that is placed has no countdown, and all its cars must be on one side of the line. */
  uint32_t placement_count;
  const chicane_placement* placements;
  const float* ballast_kg; /* For each learner, from 0 to its car's own mass. */
  /* Varies the opponents' pace. Any but 0 also shifts the start of the run-up a little. */
  uint64_t seed;
  float grip; /* Scales that of every surface, for all cars: from 0.05 to 2. Default: 1. */
  /* Learner 0 is the last of the learners on the road, and so on forwards. With 1, the seed draws
   * their order, unless each has a placement. */
  uint32_t shuffle;
} chicane_start;

enum {
  CHICANE_OUT_BY_CALL = 1,    /* chicane_world_remove. */
  CHICANE_OUT_BY_MARSHAL = 2, /* It stood on the road as a wreck, or after it had finished. */
  CHICANE_OUT_RACE_OVER = 3,
  CHICANE_OUT_OF_FUEL = 4 /* It ran dry, and came to a stand outside the pit lane. */
};

/* What a local world knows of a learner's episode, beyond its progress. The sums are from its
 * start, and take in every tick. */
typedef struct chicane_report {
  double contact_s;       /* Spent touching a car or a barrier. */
  double off_track_s;     /* Spent with `off_track` at 1. */
  double penalty_s;       /* For shortcuts, under the race rules. */
  uint64_t steps;         /* Of the world. */
  uint32_t car_contacts;  /* Touches that are at most a second apart are one contact. */
  uint32_t wall_contacts; /* The same for barriers. */
  float grip;
  float ballast_kg;
  uint32_t finished; /* 1 once it has driven the scene's `laps`, or taken the chequered flag. */
  uint32_t out;      /* 0 while it can drive, and then the CHICANE_OUT_ value that says why not. */
} chicane_report;

/* As after a reset with seed 0 and no placement. */
chicane_status chicane_world_make(const chicane_scene* scene, chicane_world** world);
void chicane_world_free(chicane_world* world);

/* Starts a new episode. */
chicane_status chicane_world_start(chicane_world* world, const chicane_start* start);
/* The same, with only a seed, and one placement or NULL. */
chicane_status chicane_world_reset(chicane_world* world, uint64_t seed,
                                   const chicane_placement* placement);

/* Holds the actions for 1 to 240 ticks. */
chicane_status chicane_world_step(chicane_world* world, const chicane_action* actions,
                                  uint32_t ticks);

/* Takes a learner's car off the track for the rest of the episode, unless it is out already. Its
 * actions are then ignored. Its readings stay as they were, but for its time and its position. */
chicane_status chicane_world_remove(chicane_world* world, uint32_t learner);

/* Either output may be NULL, here and wherever the two are written. */
chicane_status chicane_world_observe(const chicane_world* world, chicane_observation* observations,
                                     chicane_progress* progress);
chicane_status chicane_world_report(const chicane_world* world, chicane_report* reports);

/* A picture from above, with a learner in its middle and the track file's y axis pointing up. */
typedef struct chicane_view {
  uint32_t api_version;
  uint32_t learner;
  uint32_t width, height; /* In pixels, from 16 to 4,096. They have no default. */
  float span_m;           /* From the left edge to the right: 10 to 10,000. Default: 100. */
} chicane_view;

/* Writes width * height * 3 bytes: red, green and blue, row by row from the top. */
chicane_status chicane_world_render(const chicane_world* world, const chicane_view* view,
                                    uint8_t* pixels);

/* Snapshots */

/* A snapshot holds the cars, the opponents' minds, the rules and the record so far. It can be
 * restored any number of times, into any world whose scene has the same content and options. */
chicane_status chicane_world_snapshot(const chicane_world* world, chicane_snapshot** snapshot);
chicane_status chicane_world_restore(chicane_world* world, const chicane_snapshot* snapshot);
void chicane_snapshot_free(chicane_snapshot* snapshot);

/* Sets `size` to the length of the snapshot's bytes. Unless `bytes` is NULL, it also writes them
 * there, and `size` must first hold the room for them. */
chicane_status chicane_snapshot_save(const chicane_snapshot* snapshot, uint8_t* bytes,
                                     uint64_t* size);
/* Drives the episode again, and refuses bytes that are damaged, are of another scene, or lead to
 * another state than the one that was saved. */
chicane_status chicane_snapshot_load(const chicane_scene* scene, const uint8_t* bytes,
                                     uint64_t size, chicane_snapshot** snapshot);

/* Batches: many worlds in one call, several cars to a vector and across threads */

typedef struct chicane_batch chicane_batch;

/* The worlds must differ. Between the batch's calls they can be used as ever, such as to reset one.
 * Their scenes must have the same structs: none of version 3, or all. Those of one scene are
 * fastest if they are listed together. `threads` is at most 1,024 and counts the caller's; 0 is one
 * for each core. */
chicane_status chicane_batch_make(chicane_world* const* worlds, uint32_t count, uint32_t threads,
                                  chicane_batch** batch);
void chicane_batch_free(chicane_batch* batch);

/* Steps and observes every world, with the same results as one by one. Each array has an element
 * for each learner, world by world. If any action is refused, no world is stepped. */
chicane_status chicane_batch_step(chicane_batch* batch, const chicane_action* actions,
                                  uint32_t ticks, chicane_observation* observations,
                                  chicane_progress* progress);
chicane_status chicane_batch_report(const chicane_batch* batch, chicane_report* reports);

/* Writes a snapshot for each world. Free each of them. */
chicane_status chicane_batch_snapshot(const chicane_batch* batch, chicane_snapshot** snapshots);
/* Takes a snapshot for each world. A search may give several worlds the same one. */
chicane_status chicane_batch_restore(chicane_batch* batch, chicane_snapshot* const* snapshots);

/* Ghosts and replays */

/* Saves the episode's best valid lap. Only a lone car in a sprint, with no placement, race rules,
 * ballast or change of grip, has a ghost, up to its first CHICANE_BUTTON_RESET and for 30 minutes.
 * It is signed with the key that a bot of this name races with. `name` and `key_file` are as in
 * chicane_client_options. */
chicane_status chicane_world_save_ghost(const chicane_world* world, const char* path,
                                        const char* name, const char* key_file);

/* Saves the episode so far, whatever happened in it. No leaderboard takes such a file. Several
 * learners get a number after the name, from 0. */
chicane_status chicane_world_save_replay(const chicane_world* world, const char* path,
                                         const char* name, const char* key_file);

typedef struct chicane_verdict {
  uint32_t api_version; /* Set by the caller. */
  uint32_t witnessed;   /* 1 if a server that the user trusts saw it driven in real time. */
  double lap_s;         /* A ghost's; 0 for a replay. */
  uint64_t ticks;
  uint64_t final_hash;
  /* What it was driven on and in, as 64 hex digits each. Of a race's several cars, the first. */
  char track_id[65];
  char car_id[65];
} chicane_verdict;

/* Simulates a ghost or a replay again, as `chicane verify` does. */
chicane_status chicane_verify(const char* path, chicane_verdict* verdict);

/* Racing on a server */

typedef struct chicane_client chicane_client;

typedef struct chicane_client_options {
  uint32_t api_version;
  uint32_t leave_after_race; /* 1 leaves once the bot has driven a race; 0 stays for the next. */
  const char* server;        /* HOST:PORT[/ROOM]. It has no default. */
  const char* name;          /* Default: "Bot". */
  const char* car;           /* One of the room's, by its name or as a file. Default: the first. */
  const char* key_file;      /* With the name, it gives the bot's key. Default: the user's. */
  const char* password;
  const char* server_key; /* Join only this server: its key, or its trusted name. */
  const chicane_sensors* sensors;
} chicane_client_options;

/* Starts to connect; chicane_client_wait tells how that went. A thread of the library keeps the
 * connection alive while the bot thinks. */
chicane_status chicane_client_join(const chicane_client_options* options, chicane_client** client);

/* Waits until the server wants an action, and writes what the bot sees: CHICANE_OK. Otherwise
 * CHICANE_NOT_YET once the time is up, or CHICANE_ENDED with the last progress, or an error. A
 * negative time-out is none. No action is due while race control has paused the session. */
chicane_status chicane_client_wait(chicane_client* client, double timeout_s,
                                   chicane_observation* observation, chicane_progress* progress);

/* Answers a wait that gave CHICANE_OK, for 1 to 240 ticks. In real time they are rounded up to a
 * multiple of 4. A real-time server brakes a bot that has not answered for half a second, and a
 * stepped one drops it after 10 s. */
chicane_status chicane_client_act(chicane_client* client, const chicane_action* action,
                                  uint32_t ticks);

/* Leaves the server. */
void chicane_client_free(chicane_client* client);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
