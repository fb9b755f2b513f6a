#include "server/leaderboard/database_worker.hpp"

namespace chicane {

HttpResponse come_back_later(int status, std::string_view cause) {
  HttpResponse response = error_response(status, fmt::format("{}; try again shortly", cause));
  response.headers.emplace_back("Retry-After", "5");
  return response;
}

ViewerHandler DatabaseWorker::handler(Answer answer) {
  return
      [this, answer = std::move(answer)](HttpRequest request, Viewer viewer, const Reply& reply) {
        if (!worker_.post(requests_, 1,
                          [this, answer, request = std::move(request), viewer = std::move(viewer),
                           reply] { reply(respond(answer, request, viewer)); })) {
          reply(come_back_later(429, "the leaderboard has too many requests waiting"));
        }
      };
}

HttpResponse DatabaseWorker::respond(const Answer& answer, const HttpRequest& request,
                                     const Viewer& viewer) {
  if (worker_.is_stopping()) {
    return come_back_later(503, "the server is stopping");
  }
  Result<HttpResponse> response = answer(store_, request, viewer);
  if (!response) {
    // The cause names hosts and files, and so is for the log alone.
    health_->report(response.error());
    return come_back_later(503, "the leaderboard's database is unavailable");
  }
  return *std::move(response);
}

}  // namespace chicane
