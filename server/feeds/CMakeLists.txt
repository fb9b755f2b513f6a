target_sources(chicane_services PRIVATE calendar.cpp discord_messages.cpp discord_webhook.cpp)
