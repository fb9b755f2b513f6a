target_sources(chicane_services PRIVATE ban_keeper.cpp ban_orders.cpp championship_orders.cpp
  grid_order.cpp orders.cpp removal_orders.cpp room_orders.cpp steward_orders.cpp)
