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

#define CHICANE_API_VERSION 1

#define CHICANE_TICKS_PER_SECOND 240
#define CHICANE_RANGE_FINDERS 19
#define CHICANE_ROAD_POINTS 10
#define CHICANE_RIVALS 4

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

/* A number out of range is clamped. NaN and unknown buttons are refused. */
typedef struct chicane_action {
  float steer;      /* From -1, which is full lock to the right, to 1. */
  float throttle;   /* From 0 to 1. */
  float brake;      /* From 0 to 1. */
  uint32_t buttons; /* Those that are held. */
} chicane_action;

/* Scenes: a track, a car and opponents, loaded once for any number of worlds */

typedef struct chicane_scene chicane_scene;

typedef struct chicane_scene_options {
  uint32_t api_version;
  uint32_t opponents;   /* Built-in drivers in the same kind of car, up to 63. */
  const char* track;    /* A built-in name or a file, as for --track. Default: "circuit". */
  const char* car;      /* The same, as for --car. Default: "gt". */
  const char* skill;    /* Opponents': "novice", "amateur", "pro" (default), "ace" or "mixed". */
  const char* damage;   /* "off", "visual" or "full" (default). */
  const char* circuit;  /* Which of a GeoJSON file's. */
  double track_width_m; /* For a GeoJSON file. */
  const chicane_sensors* sensors;
} chicane_scene_options;

/* Warnings about the files go to stderr. */
chicane_status chicane_scene_load(const chicane_scene_options* options, chicane_scene** scene);
/* Along the centre line. */
double chicane_scene_track_length_m(const chicane_scene* scene);
void chicane_scene_free(chicane_scene* scene);

/* Worlds */

typedef struct chicane_world chicane_world;
typedef struct chicane_snapshot chicane_snapshot;

/* Relative to the centre line. A place beyond a barrier is moved inside it. */
typedef struct chicane_placement {
  float station_m; /* Within 100 km of the start line; negative is before it. */
  float offset_m;
  float heading_rad; /* Within one turn. */
  float speed_mps;
} chicane_placement;

/* As after a reset with seed 0 and no placement. */
chicane_status chicane_world_make(const chicane_scene* scene, chicane_world** world);
void chicane_world_free(chicane_world* world);

/* Starts afresh. Without a placement, a lone car stands at the start of a time trial's run-up, and
 * one with opponents last on the grid. With a placement, the opponents line up ahead of it at the
 * same speed. The seed varies their pace; any but 0 also shifts the start of the run-up a little.
 * The same seed and actions give the same bits on every machine. */
chicane_status chicane_world_reset(chicane_world* world, uint64_t seed,
                                   const chicane_placement* placement);

/* Holds the action for 1 to 240 ticks. */
chicane_status chicane_world_step(chicane_world* world, const chicane_action* action,
                                  uint32_t ticks);

/* Either output may be NULL, here and wherever the two are written. */
chicane_status chicane_world_observe(const chicane_world* world, chicane_observation* observation,
                                     chicane_progress* progress);

/* A snapshot holds the cars, the opponents' minds, the timing and the ghost so far. It can be
 * restored any number of times, into any world of the same scene. */
chicane_status chicane_world_snapshot(const chicane_world* world, chicane_snapshot** snapshot);
chicane_status chicane_world_restore(chicane_world* world, const chicane_snapshot* snapshot);
void chicane_snapshot_free(chicane_snapshot* snapshot);

/* Batches: many worlds in one call, two cars to a vector and across threads */

typedef struct chicane_batch chicane_batch;

/* The worlds must differ. Between the batch's calls they can be used as ever, such as to reset one.
 * Those of one scene are fastest if they are listed together. `threads` is at most 1,024 and counts
 * the caller's; 0 is one for each core. */
chicane_status chicane_batch_make(chicane_world* const* worlds, uint32_t count, uint32_t threads,
                                  chicane_batch** batch);
void chicane_batch_free(chicane_batch* batch);

/* Steps and observes every world, with the same results as one by one. Each array has an element
 * for each world. If any action is refused, no world is stepped. */
chicane_status chicane_batch_step(chicane_batch* batch, const chicane_action* actions,
                                  uint32_t ticks, chicane_observation* observations,
                                  chicane_progress* progress);

/* Writes a snapshot for each world. Free each of them. */
chicane_status chicane_batch_snapshot(const chicane_batch* batch, chicane_snapshot** snapshots);
/* Takes a snapshot for each world. A search may give several worlds the same one. */
chicane_status chicane_batch_restore(chicane_batch* batch, chicane_snapshot* const* snapshots);

/* Ghosts */

/* Saves the best valid lap since the last reset. Only a lone car that started with no placement has
 * a ghost, up to its first CHICANE_BUTTON_RESET and for 30 minutes. It is signed with the key that
 * a bot of this name races with. `name` and `key_file` are as in chicane_client_options. */
chicane_status chicane_world_save_ghost(const chicane_world* world, const char* path,
                                        const char* name, const char* key_file);

typedef struct chicane_verdict {
  uint32_t api_version; /* Set by the caller. */
  uint32_t witnessed;   /* 1 if a server that the user trusts saw it driven in real time. */
  double lap_s;         /* A ghost's; 0 for the replay of a race. */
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
