# Most folders add their files to one of these two libraries. Their files share most of their
# templates, so as one unit they build in half the time.

# What runs in every tick.
chicane_library(rooms
  USES chicane_championship chicane_crypto chicane_driver chicane_http chicane_net chicane_network
    chicane_results chicane_server_base chicane_streams chicane_time chicane_udp
  PRIVATE chicane_codecs chicane_content_id chicane_text)
# What waits for disks, databases and people.
chicane_library(services COLD
  USES chicane_championship chicane_content_options chicane_copy_detection chicane_replay_file chicane_results_text
    chicane_rooms chicane_text
  PRIVATE chicane_http_client chicane_passwords chicane_selftest chicane_url PkgConfig::pq
    PkgConfig::sqlite)
set_target_properties(chicane_rooms chicane_services PROPERTIES UNITY_BUILD_BATCH_SIZE 0)

# A folder may include only those above it. docs/architecture.md says what each is for.
add_subdirectory(base)
add_subdirectory(io)
add_subdirectory(log)
add_subdirectory(metrics)
add_subdirectory(access)
add_subdirectory(lockstep)
add_subdirectory(room)
add_subdirectory(registry)
add_subdirectory(net)
add_subdirectory(copy_detection)
add_subdirectory(database)
add_subdirectory(archive)
add_subdirectory(broadcast)
add_subdirectory(league)
add_subdirectory(feeds)
add_subdirectory(leaderboard)
add_subdirectory(http)
add_subdirectory(fleet)
add_subdirectory(config)
add_subdirectory(runtime)
add_subdirectory(agones)
add_subdirectory(on_demand)
add_subdirectory(admin)
add_subdirectory(api)
add_subdirectory(app)
