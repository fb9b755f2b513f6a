// Carries out admins' orders, one at a time, on a thread that may wait for the rooms and the disk.
#pragma once

#include "server/admin/orders.hpp"
#include "server/base/worker.hpp"

namespace chicane {

class AdminService {
 public:
  explicit AdminService(AdminContext server)
      : server_(std::move(server)), worker_([this] { server_.bans.follow_file(); }) {}

  /// From any thread. `on_done` runs on the service's, or at once if too many orders wait.
  void submit(AdminAction* action, AdminOrder order,
              const std::function<void(const Result<Json>&)>& on_done) {
    if (!worker_.post(orders_, 1, [this, action, order = std::move(order), on_done] {
          on_done(worker_.is_stopping() ? fail("the server is stopping") : action(server_, order));
        })) {
      on_done(fail("{} orders are waiting already; try again in a moment", max_waiting_orders));
    }
  }

 private:
  static constexpr std::size_t max_waiting_orders = 256;

  AdminContext server_;
  Worker::Allowance orders_{max_waiting_orders};
  Worker worker_;
};

}  // namespace chicane
