target_sources(chicane_services PRIVATE address_quota.cpp agones_allocator.cpp fleet_placement.cpp
  lock_keeper.cpp room_keeper.cpp room_maker.cpp room_offer.cpp room_request.cpp)
